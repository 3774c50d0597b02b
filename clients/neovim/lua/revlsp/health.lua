-- :checkhealth revlsp

local M = {}

local DOCTOR_MILLISECONDS = 120000

--- The server's own account of the device, the models and who I am.
local function check_doctor(cmd)
  if cmd[#cmd] ~= "serve" then
    return vim.health.info("Run `revlsp doctor` for the state of the models.")
  end
  local doctor = vim.list_slice(cmd)
  doctor[#doctor] = "doctor"
  local done = vim.system(doctor, { text = true }):wait(DOCTOR_MILLISECONDS)
  local report = done.code == 0 and vim.health.info or vim.health.warn
  report(vim.trim(done.stdout .. done.stderr))
end

function M.check()
  vim.health.start("Set-up")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("revlsp needs Neovim 0.11 or newer.")
  end
  if vim.fn.exists(":Revlsp") == 0 then
    return vim.health.error(
      "The plugin is not set up.",
      'Add require("revlsp").setup() to init.lua.'
    )
  end
  local cmd = vim.lsp.config.revlsp.cmd
  for _, program in ipairs({ "git", cmd[1] }) do
    if vim.fn.executable(program) == 0 then
      return vim.health.error(program .. " was not found.", "See :help revlsp-setup.")
    end
    vim.health.ok(vim.fn.exepath(program))
  end
  local is_running = #vim.lsp.get_clients({ name = "revlsp" }) > 0
  vim.health.info(
    is_running and "The server is running." or "The server starts with the first prose file."
  )
  vim.health.info("Its errors go to " .. vim.lsp.log.get_filename())

  vim.health.start("revlsp doctor")
  check_doctor(cmd)
end

return M
