-- What the server last said about each buffer. It lives in b:revlsp_status, and goes with it.

local notify = require("revlsp.notify")
local server = require("revlsp.server")

local M = {}

function M.update(status)
  local buffer = vim.uri_to_bufnr(status.uri)
  vim.b[buffer].revlsp_status = server.without_nulls(status)
  vim.cmd("redrawstatus!")
end

---@return string
function M.line()
  local status = vim.b.revlsp_status
  if not status then
    return ""
  end
  return status.summary .. (status.state == "working" and " …" or "")
end

function M.show()
  local status = vim.b.revlsp_status
  if not status then
    return notify.info("This buffer is not reviewed. Is it prose, in a git repository?")
  end
  local lines = { M.line() }
  for _, baseline in ipairs(status.baselines) do
    local commit = baseline.commit and ("%.7s by %s, "):format(baseline.commit, baseline.author)
    table.insert(lines, ("%s: %s%s"):format(baseline.view, commit or "", baseline.reason))
  end
  local device = status.model.device and " on " .. status.model.device or ""
  table.insert(lines, "model: " .. status.model.state .. device)
  notify.info(table.concat(lines, "\n"))
end

return M
