" Plain highlighting, for when the tree-sitter parser has not been built.
if exists('b:current_syntax')
  finish
endif

" No word is reserved: most are keywords only at the start of a line that is not a field.
syntax match toubaKeyword /\v^(module|import( \l+)?|limits( run)?|define|memory|type|enum|function|tool|skill|agent|strategy|trigger)>/
syntax match toubaKeyword /\v^\s+\zs(description|responsibility|takes|gives|uses( memory)?|memory|requires|secrets|callable_by|runs|limits|fallback|with|into|bind|max_concurrency|max_items)>(\s+(is|are)\s)@!/
syntax match toubaControl /\v^\s+\zs(do|give|stop|show|ask|human\.(approve|review)|parallel|each|(else )?if( present)?|else|match|case|for|while|on( \l+)?)>(\s+(is|are)\s)@!/
syntax match toubaKeyword /\v\s@1<=(as|is|are|of|in|for|if|from|and|or|not|record|copy|default|format|length|min|max)\ze\s+((is|are|as)\s)@!/
syntax match toubaType /\<\u\w*/
syntax match toubaBuiltin /\v<(text|date|some|none|sum|sort|concat|join)\ze\s*\(/
syntax match toubaBoolean /\v\.@1<!<(true|false)>/
syntax match toubaNumber /\v<\d+(\.\d+)?>/
syntax match toubaEscape /\v\\(u\x{4}|.)/ contained
syntax region toubaString start=/"/ end=/"\|$/ contains=toubaEscape
syntax region toubaString start=/\<f"/ end=/"\|$/ contains=toubaEscape,toubaHole,toubaBrace
syntax region toubaHole matchgroup=Special start=/{/ end=/}\|$/ contained contains=TOP
syntax match toubaBrace /{{\|}}/ contained
syntax match toubaComment /#.*/ contains=@Spell

highlight default link toubaKeyword Keyword
highlight default link toubaControl Statement
highlight default link toubaType Type
highlight default link toubaBuiltin Function
highlight default link toubaBoolean Boolean
highlight default link toubaNumber Number
highlight default link toubaEscape SpecialChar
highlight default link toubaBrace SpecialChar
highlight default link toubaString String
highlight default link toubaComment Comment

let b:current_syntax = 'touba'
