local editor = require('editor')

local program = [[
enum Step
    do
    stop
    case
skill Pick
    do # why
        match step
            case Step.do
                if a
                    if b
                        give 1
                    else
                        give 2
                else if c
                    Log
                    stop
            case Step.stop
                Log
                    with line as "# one"
                    into done
                human.approve
                    into decision
                    on rejected
                        stop]]

vim.cmd.edit('new.tb')
local keys = program:gsub('\n +', '\n'):gsub('\nskill', '\n<C-d>skill'):gsub('Log\nstop', 'Log\n<C-d>stop')
editor.type('i' .. keys:gsub('\n', '<CR>') .. '<Esc>')
editor.equal(editor.text(), program)

editor.type('gg=G')
editor.equal(editor.text(), program)
