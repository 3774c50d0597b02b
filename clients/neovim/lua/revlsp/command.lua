-- The :Revlsp command: which subcommand does what, and their completion.

local commit_message = require("revlsp.commit_message")
local diff = require("revlsp.diff")
local history = require("revlsp.history")
local marks = require("revlsp.marks")
local notify = require("revlsp.notify")
local quickfix = require("revlsp.quickfix")
local reviewing = require("revlsp.reviewing")
local status = require("revlsp.status")
local training = require("revlsp.training")

local M = {}

--- `words` lists what may follow the subcommand; without it, the argument is free.
---@type table<string, { run: fun(argument?: string), words?: string[] }>
local subcommands = {
  list = { run = quickfix.open, words = { "all" } },
  next = { run = marks.go_to_next, words = {} },
  previous = { run = marks.go_to_previous, words = {} },
  accept = { run = reviewing.accept, words = { "file", "minor" } },
  unread = { run = reviewing.clear_marks, words = {} },
  restore = { run = reviewing.restore, words = {} },
  diff = { run = diff.open, words = {} },
  compare = { run = history.compare },
  history = { run = history.show_sentence, words = {} },
  message = { run = commit_message.fill, words = {} },
  train = { run = training.start },
  status = { run = status.show, words = {} },
}

local names = vim.fn.sort(vim.tbl_keys(subcommands))

---@param words string[]
function M.run(words)
  local name = words[1] or "list"
  local subcommand = subcommands[name]
  if not subcommand then
    return notify.error(
      ("Unknown subcommand %s. Use one of: %s."):format(name, table.concat(names, ", "))
    )
  end
  local argument = words[2] and table.concat(words, " ", 2)
  if argument and subcommand.words and not vim.list_contains(subcommand.words, argument) then
    return notify.error(("%s does not take %s. See :help :Revlsp-%s."):format(name, argument, name))
  end
  subcommand.run(argument)
end

---@param lead string The word being typed.
---@param line string
---@return string[]
function M.complete(lead, line)
  local name = line:match("Rev%a*%s+(%S+)%s")
  local candidates = name and (vim.tbl_get(subcommands, name, "words") or {}) or names
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, candidates)
end

return M
