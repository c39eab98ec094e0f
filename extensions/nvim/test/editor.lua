-- What scenarios share. `go test ./extensions` runs each in a fresh Neovim that has the plugin on
-- its runtime path and touba-ls on PATH, in a copy of testdata/editors.
local M = {}

local patience_ms = 60000

-- Everything that the user was told.
M.messages = {}
vim.notify = function(message)
  table.insert(M.messages, message)
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s\nwant %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(('no %q in:\n%s'):format(part, text), 2)
  end
end

function M.wait(what, probe)
  if not vim.wait(patience_ms, probe, 10) then
    error(('timed out waiting for %s; messages: %s'):format(what, vim.inspect(M.messages)), 2)
  end
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

-- Puts the cursor at the start of the first `text`.
function M.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V\C]] .. text, 'c') > 0, 'no ' .. text)
end

function M.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

-- Waits until the buffer holds a text.
function M.shows(part)
  vim.wait(patience_ms, function()
    return M.text():find(part, 1, true) ~= nil
  end, 10)
  M.contains(M.text(), part)
end

-- Types keys that end in Insert mode, asks for completion, accepts a label and types the rest.
function M.complete(keys, label, rest)
  local timer, deadline = assert(vim.uv.new_timer()), vim.uv.now() + patience_ms
  local offered
  local function choose()
    if offered or vim.fn.pumvisible() == 0 and vim.uv.now() < deadline then
      return
    end
    offered = vim.tbl_map(function(item)
      return item.abbr
    end, vim.fn.complete_info({ 'items' }).items)
    vim.api.nvim_select_popupmenu_item(vim.fn.index(offered, label), true, false, {})
    vim.api.nvim_input('<C-y>' .. (rest or '') .. '<Esc>')
  end
  timer:start(10, 10, vim.schedule_wrap(choose))
  vim.api.nvim_feedkeys(vim.keycode(keys .. '<C-x><C-o>'), 'tx!', false)
  timer:close()
  assert(vim.list_contains(offered, label), ('no %s in %s'):format(label, vim.inspect(offered)))
end

-- Runs the code lens whose title holds a text.
function M.run_lens(title)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local document = { textDocument = vim.lsp.util.make_text_document_params() }
  local lenses = client:request_sync('textDocument/codeLens', document, patience_ms, 0).result
  local lens = vim.iter(lenses):find(function(lens)
    return lens.command.title:find(title, 1, true)
  end)
  client:exec_cmd(assert(lens, 'no lens ' .. title).command)
end

-- Moves to another folder, which may be relative to testdata. Nothing may be saved there.
function M.use(folder)
  local testdata = vim.fs.joinpath(vim.fs.dirname(arg[0]), '../../../testdata')
  vim.fn.chdir(vim.fn.isabsolutepath(folder) == 1 and folder or vim.fs.joinpath(testdata, folder))
end

-- Opens a file and returns the client once it is attached.
function M.open(name)
  vim.cmd.edit(name)
  M.wait('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  return vim.lsp.get_clients({ bufnr = 0 })[1]
end

function M.health()
  vim.cmd.checkhealth('touba')
  M.wait('the health report', function()
    return vim.bo.filetype == 'checkhealth'
  end)
  local report = M.text()
  vim.cmd.bwipeout()
  return report
end

return M
