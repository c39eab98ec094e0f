local editor = require('editor')

local function listed()
  editor.wait('the quickfix window', function()
    return vim.bo.buftype == 'quickfix'
  end)
  return vim.fn.getqflist()
end

editor.use('helpdesk')
editor.open('src/helpdesk/desk.tb')
editor.go_to('on request')
vim.cmd.ToubaAudit()
local items = listed()
editor.equal(
  items[1].text,
  'trigger TicketOpened needs capability external_api, capability network, '
    .. 'capability secret_read, secret HELPDESK_TOKEN'
)
editor.contains(editor.text(), 'services.tb|5 col 6-17| FetchTicket (source: network)')
editor.contains(editor.text(), 'DraftReply -> SendReply, as reply, behind human.approve in HandleTicket')
editor.contains(editor.text(), 'strategy HandleTicket needs')
editor.equal(items[2].type, 'W')
editor.contains(items[2].text, 'UngatedEffect')
vim.cmd('cc 2 | cclose')
editor.equal(vim.api.nvim_get_current_line():sub(vim.fn.col('.')), 'draft.refund_cents')

-- The lens starts with its own entry, and an unsaved edit counts.
editor.type('C500<Esc>')
editor.run_lens('reaches')
editor.contains(listed()[1].text, 'strategy HandleTicket')
editor.equal(editor.text():find('UngatedEffect'), nil)

vim.cmd.ToubaAudit()
editor.equal(editor.messages, { 'touba: the server is not attached to this buffer' })
