-- The buffer beside its earlier version, in diff mode.

local marks = require("revlsp.marks")
local server = require("revlsp.server")

local M = {}

local function enter_diff_mode()
  -- Diff mode turns wrapping off, which hides most of a paragraph.
  vim.cmd("diffthis | setlocal wrap linebreak")
end

--- Or else a second diff would be drawn against the first.
local function close_last_diff()
  local last = vim.t.revlsp_earlier
  if last and vim.api.nvim_buf_is_valid(last) then
    vim.cmd("diffoff!")
    vim.api.nvim_buf_delete(last, {})
  end
end

local function show(window, baseline)
  close_last_diff()
  local current = vim.api.nvim_win_get_buf(window)
  local earlier = vim.api.nvim_create_buf(false, true)
  local lines = vim.split(baseline.text:gsub("\r?\n$", ""), "\r?\n")
  vim.api.nvim_buf_set_lines(earlier, 0, -1, false, lines)
  vim.api.nvim_buf_set_name(earlier, ("revlsp://%d/earlier"):format(earlier))
  vim.bo[earlier].syntax = vim.bo[current].filetype
  vim.bo[earlier].bufhidden = "wipe"
  vim.bo[earlier].modifiable = false
  vim.t.revlsp_earlier = earlier

  local beside = vim.api.nvim_open_win(earlier, false, { split = "left", win = window })
  vim.api.nvim_win_call(beside, enter_diff_mode)
  vim.api.nvim_win_call(window, enter_diff_mode)
end

function M.open()
  local target = marks.at_cursor()
  if vim.fn.win_gettype() == "quickfix" then
    vim.cmd(".cc")
  end
  local window = vim.api.nvim_get_current_win()
  server.execute("baseline", target, function(baseline)
    if vim.api.nvim_win_is_valid(window) then
      show(window, baseline)
    end
  end)
end

return M
