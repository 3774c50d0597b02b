-- The repository's revisions in the quickfix list, kept fresh while it is the current list.

local notify = require("revlsp.notify")
local server = require("revlsp.server")

local M = {}

-- What was not judged might be anything, so it ranks above what is known to be small.
local RANKS = { macro = 1, unjudged = 2, micro = 3, ["meaning-preserving"] = 4, formal = 5 }

--- The list that `:Revlsp list` last made.
---@type { id: integer, uri: string, with_minor: boolean, review: table }?
local latest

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
local function list(review, with_minor)
  local items, hidden = {}, 0
  for _, found in ipairs(by_significance(review.files)) do
    if with_minor or found.rank <= RANKS.micro then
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
  return { items = items, title = title }
end

---@param scope? "all" To list the minor revisions too.
function M.open(scope)
  local uri, with_minor = server.repository_uri(), scope == "all"
  server.execute("revisions", { uri = uri }, function(review)
    local revisions = list(review, with_minor)
    vim.fn.setqflist({}, " ", revisions)
    local id = vim.fn.getqflist({ id = 0 }).id
    latest = { id = id, uri = uri, with_minor = with_minor, review = review }
    if #revisions.items == 0 then
      return notify.info(with_minor and "Nothing to review." or "No revision changed the meaning.")
    end
    vim.cmd("botright copen | setlocal nowrap")
  end)
end

local function redraw(shown)
  local revisions = list(shown.review, shown.with_minor)
  -- The same position now holds the entry after the one just accepted.
  local position = vim.fn.getqflist({ id = shown.id, idx = 0 }).idx
  revisions.id, revisions.idx = shown.id, math.max(1, math.min(position, #revisions.items))
  vim.fn.setqflist({}, "r", revisions)
end

---@param uri? string The one file that changed: a whole repository takes seconds to review.
function M.refresh(uri)
  local shown = latest
  if not shown or shown.id ~= vim.fn.getqflist({ id = 0 }).id then
    return
  end
  local listed = uri
    and vim.iter(shown.review.files):find(function(file)
      return vim.uri_to_fname(file.uri) == vim.uri_to_fname(uri)
    end)
  server.execute("revisions", { uri = listed and uri or shown.uri }, function(review)
    if listed then
      listed.revisions = vim.tbl_get(review.files, 1, "revisions") or {}
      listed.notice = vim.tbl_get(review.skipped, 1, "reason")
        or vim.tbl_get(review.files, 1, "notice")
    else
      shown.review = review
    end
    redraw(shown)
  end)
end

return M
