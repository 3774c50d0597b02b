-- Writes the commit message into a gitcommit buffer.

local notify = require("revlsp.notify")
local server = require("revlsp.server")

local M = {}

--- Typed text is never replaced: the message then goes below the cursor, as with :read.
local function insert(buffer, cursor_line, message)
  local lines = vim.split(vim.trim(message), "\n")
  if vim.api.nvim_buf_get_lines(buffer, 0, 1, false)[1] == "" then
    vim.api.nvim_buf_set_lines(buffer, 0, 0, false, lines)
  else
    vim.api.nvim_buf_set_lines(buffer, cursor_line, cursor_line, false, { "", unpack(lines) })
  end
end

function M.fill()
  if vim.bo.filetype ~= "gitcommit" then
    return notify.error("This works in the buffer that `git commit` opens.")
  end
  local buffer, cursor_line = vim.api.nvim_get_current_buf(), vim.fn.line(".")
  server.execute("commitMessage", { uri = vim.uri_from_bufnr(buffer) }, function(result)
    if not result.message then
      notify.info("This commit changes no prose.")
    elseif vim.api.nvim_buf_is_loaded(buffer) then
      insert(buffer, cursor_line, result.message)
    end
  end)
end

return M
