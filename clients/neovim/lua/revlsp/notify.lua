-- How the plugin speaks to the user.

local M = {}

---@param message string
function M.info(message)
  vim.notify("revlsp: " .. message, vim.log.levels.INFO)
end

---@param message string
function M.error(message)
  vim.notify("revlsp: " .. message, vim.log.levels.ERROR)
end

--- A float of prose over prose is unreadable without a border, which is Neovim's default.
---@return string?
function M.border()
  return vim.o.winborder == "" and "rounded" or nil
end

return M
