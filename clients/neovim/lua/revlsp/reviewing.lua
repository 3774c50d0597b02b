-- Accepting and restoring revisions.

local marks = require("revlsp.marks")
local notify = require("revlsp.notify")
local quickfix = require("revlsp.quickfix")
local server = require("revlsp.server")

local M = {}

local NO_REVISION = "Put the cursor on a marked revision first."

---@param scope? "file"|"minor" Without it, the revision at the cursor.
function M.accept(scope)
  local target = marks.at_cursor()
  if not scope and not target.id then
    return notify.error(NO_REVISION)
  end
  local request = {
    uri = target.uri,
    ids = not scope and { target.id } or nil,
    minor = scope == "minor" or nil,
  }
  server.execute("markRead", request, function(result)
    notify.info(
      ("Marked %d revision%s read."):format(result.marked, result.marked == 1 and "" or "s")
    )
  end)
end

function M.clear_marks()
  server.execute("clearMarks", { uri = marks.at_cursor().uri })
end

function M.restore()
  local target = marks.at_cursor()
  if not target.id then
    return notify.error(NO_REVISION)
  end
  server.execute("restore", { uri = target.uri, id = target.id }, function(result)
    if not result.applied then
      return notify.error("The text changed meanwhile, so nothing was restored. Try again.")
    end
    notify.info("Restored the earlier text. The buffer is not saved yet.")
    quickfix.refresh(target.uri)
  end)
end

return M
