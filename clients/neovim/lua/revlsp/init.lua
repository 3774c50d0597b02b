-- The plugin's public functions. See :help revlsp.

local M = {}

---@class revlsp.Options
---@field cmd? string[] The command that starts the server.
---@field filetypes? string[] Replaces the usual list.
---@field settings? table These override the project's settings file.

--- Call it again to change the settings of a running server.
---@param options? revlsp.Options
function M.setup(options)
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.notify("revlsp needs Neovim 0.11 or newer.", vim.log.levels.ERROR)
  end
  options = options or {}
  local settings = { revlsp = vim.tbl_extend("force", vim.empty_dict(), options.settings or {}) }
  vim.lsp.config.revlsp = {
    cmd = options.cmd,
    filetypes = options.filetypes,
    init_options = settings,
  }
  vim.lsp.enable("revlsp")
  for _, client in ipairs(vim.lsp.get_clients({ name = "revlsp" })) do
    client:notify("workspace/didChangeConfiguration", { settings = settings })
  end

  vim.api.nvim_create_user_command("Revlsp", function(call)
    require("revlsp.command").run(call.fargs)
  end, {
    nargs = "*",
    bar = true,
    complete = function(lead, line)
      return require("revlsp.command").complete(lead, line)
    end,
    desc = "Review the revisions that changed the meaning",
  })
end

--- The current buffer's baseline and counts, for a status line. Empty if it is not reviewed.
---@return string
function M.status()
  return require("revlsp.status").line()
end

return M
