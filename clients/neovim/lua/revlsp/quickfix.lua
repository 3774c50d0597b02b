-- The repository's revisions in the quickfix list, kept fresh while it is the current list.

local notify = require("revlsp.notify")
local server = require("revlsp.server")

local M = {}

-- What was not judged might be anything, so it ranks above what is known to be small.
local RANKS = { macro = 1, unjudged = 2, micro = 3, ["meaning-preserving"] = 4, formal = 5 }

local function entry(file, revision)
  local range = revision.range
  -- The message quotes only the earlier text, and here the new text is not on the screen.
  local added = revision.old == "" and " " .. revision.new:gsub("%s+", " ") or ""
  return {
    filename = vim.uri_to_fname(file.uri),
    lnum = range.start.line + 1,
    col = range.start.character + 1,
    text = ("[%s] %s%s"):format(revision.type or "unjudged", revision.message, added),
    user_data = { revlsp = { uri = file.uri, id = revision.id, view = revision.view } },
  }
end

--- Most significant first; among equals what others wrote, then in reading order.
local function by_significance(files)
  local found = {}
  for _, file in ipairs(files) do
    for _, revision in ipairs(file.revisions) do
      local rank = RANKS[revision.type or "unjudged"]
      local order = rank + (revision.view == "incoming" and 0 or 0.5)
      table.insert(
        found,
        { file = file, revision = revision, rank = rank, order = order, index = #found }
      )
    end
  end
  table.sort(found, function(one, other)
    return one.order < other.order or (one.order == other.order and one.index < other.index)
  end)
  return found
end

--- What `setqflist()` takes.
local function list(review, query)
  local items, hidden = {}, 0
  for _, found in ipairs(by_significance(review.files)) do
    if query.with_minor or found.rank <= RANKS.micro then
      table.insert(items, entry(found.file, found.revision))
    else
      hidden = hidden + 1
    end
  end
  for _, file in ipairs(review.files) do
    if file.notice then
      table.insert(items, { filename = vim.uri_to_fname(file.uri), lnum = 1, text = file.notice })
    end
  end
  for _, file in ipairs(review.skipped) do
    local text = "[not read] " .. file.reason
    table.insert(items, { filename = vim.uri_to_fname(file.uri), lnum = 1, text = text })
  end
  local title = hidden > 0 and ("Revisions (%d minor not listed)"):format(hidden) or "Revisions"
  return { items = items, title = title, context = { revlsp = query } }
end

---@param scope? "all" To list the minor revisions too.
function M.open(scope)
  local query = { uri = server.repository_uri(), with_minor = scope == "all" }
  server.execute("revisions", { uri = query.uri }, function(review)
    local revisions = list(review, query)
    vim.fn.setqflist({}, " ", revisions)
    if #revisions.items == 0 then
      return notify.info(
        query.with_minor and "Nothing to review." or "No revision changed the meaning."
      )
    end
    vim.cmd("botright copen | setlocal nowrap")
  end)
end

function M.refresh()
  local current = vim.fn.getqflist({ id = 0, context = 0 })
  local query = vim.tbl_get(current, "context", "revlsp")
  if not query then
    return
  end
  server.execute("revisions", { uri = query.uri }, function(review)
    local revisions = list(review, query)
    -- The same position now holds the entry after the one just accepted.
    local position = vim.fn.getqflist({ id = current.id, idx = 0 }).idx
    revisions.id, revisions.idx = current.id, math.max(1, math.min(position, #revisions.items))
    vim.fn.setqflist({}, "r", revisions)
  end)
end

return M
