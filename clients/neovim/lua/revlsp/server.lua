-- Calls the server's commands, which docs/editors/protocol.md describes.

local notify = require("revlsp.notify")

local M = {}

local START_MILLISECONDS = 30000

--- Starts the server if no buffer has, and shows its error if the command fails.
---@param name string Without its `revlsp.` prefix.
---@param argument table
---@param on_result? fun(result: any)
function M.execute(name, argument, on_result)
  local client = M.client()
  if not client then
    return notify.error("The server did not start. Run :checkhealth revlsp.")
  end
  local request = { command = "revlsp." .. name, arguments = { argument } }
  client:request("workspace/executeCommand", request, function(failure, result)
    if failure then
      notify.error(failure.message)
    elseif on_result then
      on_result(M.without_nulls(result))
    end
  end)
end

---@return vim.lsp.Client?
function M.client()
  local id = vim.lsp.start(vim.lsp.config.revlsp, { attach = false, silent = true })
  local client = id and vim.lsp.get_client_by_id(id)
  if not client then
    return nil
  end
  vim.wait(START_MILLISECONDS, function()
    return client.initialized or client:is_stopped()
  end, 20)
  return client.initialized and client or nil
end

--- Neovim 0.12 decodes a null as `vim.NIL`, which counts as true.
function M.without_nulls(value)
  return vim.json.decode(vim.json.encode(value), { luanil = { object = true } })
end

--- The repository that the user is in: the current file's, or else the working directory's.
---@return string
function M.repository_uri()
  local is_file = vim.bo.buftype == "" and vim.api.nvim_buf_get_name(0) ~= ""
  return vim.uri_from_fname(is_file and vim.fs.root(0, ".git") or vim.fn.getcwd())
end

return M
