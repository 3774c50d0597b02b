-- Neovim rereads a file only when it regains the focus. Until then, after a pull, the buffer
-- would look like my revert of all that arrived.

local M = {}

---@param client_id integer
function M.unmodified_buffers(client_id)
  local client = vim.lsp.get_client_by_id(client_id)
  if not client or not vim.go.autoread then
    return
  end
  for _, buffer in ipairs(vim.tbl_keys(client.attached_buffers)) do
    if not vim.bo[buffer].modified then
      vim.cmd(("%dchecktime"):format(buffer))
    end
  end
end

return M
