"""Drives a real Neovim that has the plugin and its one line of set-up."""

import time
from contextlib import suppress

from tests.editors.harness import PROJECT, eventually, tool


def command_line():
    return [
        str(tool("nvim")),
        *("--headless", "--clean", "-n"),
        *("--cmd", f"lua vim.opt.runtimepath:append([[{PROJECT / 'clients' / 'neovim'}]])"),
        *("--cmd", "lua require('revlsp').setup()"),
    ]


class Neovim:
    def __init__(self, session):
        self.session = session
        self.command = session.command
        self.lua = session.exec_lua
        # Stand-ins for the two prompts that would block a Neovim without a screen.
        self.lua("""
            _G.notices = {}
            vim.notify = function(message) table.insert(_G.notices, message) end
            vim.ui.select = function(items, options, choose)
              _G.menu = { labels = vim.tbl_map(options.format_item, items) }
              _G.menu.choose = function(index) choose(items[index], index) end
            end
        """)

    def quit(self):
        print("Neovim's notices:", self.lua("return _G.notices"))
        with suppress(EOFError):
            self.session.quit()

    def text(self):
        return "\n".join(self.session.current.buffer[:])

    def status(self):
        return self.lua("return require('revlsp').status()")

    def type(self, keys):
        self.session.feedkeys(self.session.replace_termcodes(keys), "tx", False)

    def go_to(self, words):
        assert self.session.call("search", rf"\V{words}", "cw"), f"{words!r} is not in the buffer"

    def marked(self):
        """The text under each warning, in document order."""
        return self.lua("""
            local warnings = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN })
            table.sort(warnings, function(one, other) return one.lnum < other.lnum end)
            return vim.tbl_map(function(at)
              return vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {})[1]
            end, warnings)
        """)

    def wait_for_marks(self, *sentences):
        eventually(self.marked, lambda marked: marked == list(sentences))

    def wait_for_notice(self, words):
        eventually(lambda: "\n".join(self.lua("return _G.notices")), lambda said: words in said)

    def floating_text(self):
        floats = [w for w in self.session.windows if w.api.get_config()["relative"]]
        return "\n".join(line for window in floats for line in window.buffer[:])

    def quickfix(self):
        return self.lua("""
            return vim.tbl_map(function(entry)
              local file = vim.fs.basename(vim.fn.bufname(entry.bufnr))
              return ("%s:%d:%d %s"):format(file, entry.lnum, entry.col, entry.text)
            end, vim.fn.getqflist())
        """)

    def choose(self, keys, words):
        """Open a menu with `keys` until it offers `words`, as a writer would, and pick that."""

        def matches():
            labels = self.lua("return _G.menu and _G.menu.labels or {}")
            return [index for index, label in enumerate(labels, 1) if words in label]

        def try_again():
            self.type(keys)
            time.sleep(0.5)
            return matches()

        self.lua("_G.menu = nil")
        self.lua("_G.menu.choose(...)", eventually(try_again)[0])
