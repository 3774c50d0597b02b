-- Starts personal training. The server reports its progress.

local notify = require("revlsp.notify")
local server = require("revlsp.server")

local M = {}

---@param minutes? string
function M.start(minutes)
  local budget = minutes and tonumber(minutes)
  if minutes and not (budget and budget > 0) then
    return notify.error(("The time must be a number of minutes above 0, not %s."):format(minutes))
  end
  notify.info("Training has started. You can write on meanwhile.")
  server.execute("train", { uri = server.repository_uri(), minutes = budget }, function(result)
    notify.info(result.message)
  end)
end

return M
