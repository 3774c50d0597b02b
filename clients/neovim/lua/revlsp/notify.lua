local M = {}

---@param message string
function M.info(message)
  vim.notify("revlsp: " .. message, vim.log.levels.INFO)
end

---@param message string
function M.error(message)
  vim.notify("revlsp: " .. message, vim.log.levels.ERROR)
end

return M
