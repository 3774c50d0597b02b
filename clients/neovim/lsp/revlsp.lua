-- No root markers: the server finds each file's repository itself, so one serves them all.

---@type vim.lsp.Config
return {
  cmd = { "revlsp", "serve" },
  filetypes = {
    "asciidoc",
    "gitcommit",
    "markdown",
    "markdown.mdx",
    "mdx",
    "org",
    "pandoc",
    "plaintex",
    "quarto",
    "rmd",
    "rst",
    "tex",
    "text",
    "typst",
  },
  capabilities = {
    experimental = { revlsp = true },
    -- Columns are then bytes, as everywhere in Neovim.
    general = { positionEncodings = { "utf-8" } },
  },
  handlers = {
    ["revlsp/status"] = function(_, status)
      require("revlsp.status").update(status)
    end,
    ["revlsp/changed"] = function(_, change, context)
      require("revlsp.reload").unmodified_buffers(context.client_id)
      require("revlsp.quickfix").refresh(require("revlsp.server").without_nulls(change).uri)
    end,
  },
}
