local editor = require('editor')

-- A stand-in for the server, which records the commands that it is sent.
local executed = {}
vim.lsp.config('touba', {
  cmd = function(dispatchers)
    return {
      request = function(method, params, reply)
        if method == 'workspace/executeCommand' then
          table.insert(executed, params.command)
        end
        reply(nil, { capabilities = { executeCommandProvider = { commands = { 'touba.clearTrace' } } } })
        return true, 1
      end,
      notify = function(method)
        return method ~= 'exit' or dispatchers.on_exit(0, 0)
      end,
      is_closing = function() end,
      terminate = function() end,
    }
  end,
})
local client = editor.open('triage.tb')

vim.cmd.ToubaClearTrace()
editor.equal(executed, { 'touba.clearTrace' })

local uri, place = vim.uri_from_bufnr(0), { line = 2, character = 5 }
local locations = { { uri = uri, range = { start = place, ['end'] = place } } }
client:exec_cmd({ title = 'crossed once', command = 'touba.showReferences', arguments = { uri, place, locations } })
editor.equal(editor.text(), 'triage.tb|3 col 6| type Ticket')
