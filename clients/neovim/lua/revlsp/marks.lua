-- The revisions marked in a buffer. They come from its diagnostics, so severities apply.

local notify = require("revlsp.notify")

local M = {}

---@class revlsp.Target
---@field uri string
---@field id? string Absent if the cursor is on no revision.
---@field view? string

local function revision_of(diagnostic)
  local data = diagnostic.source == "revlsp" and vim.tbl_get(diagnostic, "user_data", "lsp", "data")
  return type(data) == "table" and data.id and data.view and data or nil
end

local function precedes(line, column, other_line, other_column)
  return line < other_line or (line == other_line and column < other_column)
end

local function in_order(filter)
  local marks = vim.tbl_filter(revision_of, vim.diagnostic.get(0, filter))
  table.sort(marks, function(one, other)
    return precedes(one.lnum, one.col, other.lnum, other.col)
  end)
  return marks
end

local function cursor()
  local line, column = unpack(vim.api.nvim_win_get_cursor(0))
  return line - 1, column
end

--- The revision under the cursor or alone on its line; in the quickfix window, the entry's.
---@return revlsp.Target
function M.at_cursor()
  local line, column = cursor()
  local entry = vim.fn.win_gettype() == "quickfix" and vim.fn.getqflist()[line + 1]
  if entry then
    return vim.tbl_get(entry, "user_data", "revlsp") or { uri = vim.uri_from_bufnr(entry.bufnr) }
  end
  local on_line = in_order({ lnum = line })
  local mark = vim.iter(on_line):rfind(function(mark)
    return not precedes(line, column, mark.lnum, mark.col)
      and not precedes(mark.end_lnum, mark.end_col, line, column)
  end) or (#on_line == 1 and on_line[1])
  return vim.tbl_extend("force", mark and revision_of(mark) or {}, { uri = vim.uri_from_bufnr(0) })
end

local function go_to(mark)
  if not mark then
    return notify.info("No revision is marked in this buffer.")
  end
  vim.cmd("normal! m'")
  vim.fn.cursor(mark.lnum + 1, mark.col + 1)
  vim.cmd("normal! zv")
  -- The float closes when the cursor moves, so let this move be seen first.
  vim.schedule(function()
    vim.diagnostic.open_float({
      scope = "cursor",
      header = "",
      focus = false,
      border = notify.border(),
    })
  end)
end

function M.go_to_next()
  local marks, line, column = in_order(), cursor()
  go_to(vim.iter(marks):find(function(mark)
    return precedes(line, column, mark.lnum, mark.col)
  end) or marks[1])
end

function M.go_to_previous()
  local marks, line, column = in_order(), cursor()
  go_to(vim.iter(marks):rfind(function(mark)
    return precedes(mark.lnum, mark.col, line, column)
  end) or marks[#marks])
end

return M
