-- The buffer's past: another baseline, and one sentence's changes.

local notify = require("revlsp.notify")
local server = require("revlsp.server")

local M = {}

local function describe(credit)
  local date = credit.time and credit.time:sub(1, 10) or "uncommitted"
  return vim.trim(("%s %s  %s"):format(date, credit.author or "", credit.subject))
end

local function choose_baseline(uri, choices)
  local options = { { label = "The usual views", request = { uri = uri } } }
  for _, person in ipairs(choices.people) do
    local request = { uri = uri, person = person }
    table.insert(options, { label = "The last commit by " .. person, request = request })
  end
  for _, credit in ipairs(choices.commits) do
    local request = { uri = uri, revision = credit.commit }
    table.insert(options, { label = describe(credit), request = request })
  end
  vim.ui.select(options, {
    prompt = "Show everyone's revisions since:",
    format_item = function(option)
      return option.label
    end,
  }, function(option)
    if option then
      server.execute("compare", option.request)
    end
  end)
end

---@param revision? string A branch, tag or commit. Without it, the user picks.
function M.compare(revision)
  local uri = vim.uri_from_bufnr(0)
  if revision then
    return server.execute("compare", { uri = uri, revision = revision })
  end
  server.execute("choices", { uri = uri }, function(choices)
    choose_baseline(uri, choices)
  end)
end

local function as_diff(changes)
  local lines = {}
  for _, change in ipairs(changes) do
    table.insert(lines, describe(change))
    table.insert(lines, ("@ %s: %s"):format(change.type or "unjudged", change.reason))
    for _, side in ipairs({ { "- ", change.old }, { "+ ", change.new } }) do
      if side[2] ~= "" then
        table.insert(lines, side[1] .. side[2]:gsub("%s+", " "))
      end
    end
    table.insert(lines, "")
  end
  return lines
end

function M.show_sentence()
  local at = vim.lsp.util.make_position_params(0, "utf-8")
  server.execute("history", { uri = at.textDocument.uri, position = at.position }, function(result)
    if #result.revisions == 0 then
      return notify.info("No commit changed the meaning of this sentence.")
    end
    local options = { focus_id = "revlsp-history", max_width = 90, border = notify.border() }
    vim.lsp.util.open_floating_preview(as_diff(result.revisions), "diff", options)
  end)
end

return M
