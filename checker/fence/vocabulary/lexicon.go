package vocabulary

import "strings"

const maxClasses = 128

// Classes is a set of classes of words.
type Classes struct{ low, high uint64 }

// With returns the union of two sets.
func (c Classes) With(other Classes) Classes { return Classes{c.low | other.low, c.high | other.high} }

// Meets reports whether two sets share a class.
func (c Classes) Meets(other Classes) bool { return c.low&other.low|c.high&other.high != 0 }

func classAt(bit int) Classes {
	if bit < 64 {
		return Classes{low: 1 << bit}
	}
	return Classes{high: 1 << (bit - 64)}
}

// Class returns the class with this name.
func (v *Vocabulary) Class(name string) Classes { return classAt(index(v.classes, name)) }

// Key is the hash of a word or a phrase. Matching on hashes spares the reader
// from building a normalised copy of each word.
type Key uint64

// Letter extends the key of a word, which starts from zero.
func (k Key) Letter(letter byte) Key { return (k ^ k>>29 ^ Key(letter)) * 0x9E3779B97F4A7C15 }

// Then extends the key of a phrase, which starts from zero, by a word.
func (k Key) Then(word Key) Key { return k*0xD6E8FEB86659FD93 + word }

const slotBits = 13

// Lexicon finds terms by their keys. It is a flat table because it is filled
// before the editor's first diagnostics, where a map would cost several times more.
type Lexicon struct {
	slots [1 << slotBits]slot
	sets  []Classes
}

type slot struct {
	check     uint32
	set       uint16
	continues bool
}

// Lookup returns the classes of a term, and whether a longer phrase starts with it.
func (l *Lexicon) Lookup(key Key) (classes Classes, continues bool) {
	found := l.find(key)
	return l.sets[found.set], found.continues
}

func (k Key) check() uint32 { return uint32(k>>16) | 1 }

func (l *Lexicon) find(key Key) *slot {
	for at := key >> (64 - slotBits); ; at++ {
		if s := &l.slots[at%(1<<slotBits)]; s.check == key.check() || s.check == 0 {
			return s
		}
	}
}

func (l *Lexicon) claim(key Key) *slot {
	s := l.find(key)
	s.check = key.check()
	return s
}

func (v *Vocabulary) readWords(text string) {
	v.sets = append(make([]Classes, 0, 512), Classes{})
	v.classes["address"], v.classes["wallet"] = 0, 1
	var set uint16
	for name, terms := range entries(text) {
		if name != "" {
			v.classes[name] = len(v.classes)
			set = v.newSet(v.Class(name))
		}
		for term := range strings.SplitSeq(terms, " ") {
			v.add(0, 0, term, set)
		}
	}
}

func (l *Lexicon) newSet(classes Classes) uint16 {
	l.sets = append(l.sets, classes)
	return uint16(len(l.sets) - 1)
}

// add enters every spelling of the rest of a term, whose start has been read.
func (l *Lexicon) add(phrase, word Key, rest string, set uint16) {
	plain := 0
	for plain < len(rest) && rest[plain] != '(' {
		plain++
	}
	phrase, word = l.spell(phrase, word, rest[:plain])
	if plain < len(rest) {
		choices, after, _ := strings.Cut(rest[plain+1:], ")")
		for choice := range strings.SplitSeq(choices, ",") {
			longer, last := l.spell(phrase, word, choice)
			l.add(longer, last, after, set)
		}
		return
	}
	s := l.claim(phrase.Then(word))
	if s.set != 0 {
		set = l.newSet(l.sets[s.set].With(l.sets[set]))
	}
	s.set = set
}

func (l *Lexicon) spell(phrase, word Key, letters string) (longer, last Key) {
	for i := range len(letters) {
		if letters[i] != '_' {
			word = word.Letter(letters[i])
			continue
		}
		phrase, word = phrase.Then(word), 0
		l.claim(phrase).continues = true
	}
	return phrase, word
}
