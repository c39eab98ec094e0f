package vocabulary

import (
	"slices"
	"strings"
)

// Classes is a set of classes of words.
type Classes struct{ Low, High uint64 }

// With returns the union of two sets.
func (c Classes) With(other Classes) Classes { return Classes{c.Low | other.Low, c.High | other.High} }

// Meets reports whether two sets share a class.
func (c Classes) Meets(other Classes) bool { return c.Low&other.Low|c.High&other.High != 0 }

func classAt(bit int) Classes {
	if bit < 64 {
		return Classes{Low: 1 << bit}
	}
	return Classes{High: 1 << (bit - 64)}
}

// Class returns the class with this name.
func (v *Vocabulary) Class(name string) Classes { return classAt(index(v.ClassNames, name)) }

// Key is the hash of a word or a phrase. Matching on hashes spares the reader
// from building a normalised copy of each word.
type Key uint64

// Letter extends the key of a word, which starts from zero.
func (k Key) Letter(letter byte) Key { return (k ^ k>>29 ^ Key(letter)) * 0x9E3779B97F4A7C15 }

// KeyOf returns the key of a normalised word.
func KeyOf(letters []byte) (key Key) {
	for _, letter := range letters {
		key = key.Letter(letter)
	}
	return key
}

// Then extends the key of a phrase, which starts from zero, by a word.
func (k Key) Then(word Key) Key { return k*0xD6E8FEB86659FD93 + word }

const slotBits = 14

// Lexicon finds terms by their keys, in an open-addressed table.
type Lexicon struct {
	Slots [1 << slotBits]Slot
	Sets  []Classes
}

// Slot packs the top of a term's key, a flag and an index of Lexicon.Sets. An empty one is zero.
type Slot uint64

const (
	continuesFlag Slot = 1 << 15
	setMask            = continuesFlag - 1
	keyMask            = ^(continuesFlag | setMask)
)

// Lookup returns the classes of a term, and whether a longer phrase starts with it.
func (l *Lexicon) Lookup(key Key) (classes Classes, continues bool) {
	slot := *l.find(key)
	return l.Sets[slot&setMask], slot&continuesFlag != 0
}

func (l *Lexicon) find(key Key) *Slot {
	for at := key >> (64 - slotBits); ; at++ {
		if slot := &l.Slots[at%(1<<slotBits)]; *slot == 0 || (*slot^Slot(key))&keyMask == 0 {
			return slot
		}
	}
}

func (v *Vocabulary) readWords(text string) {
	v.Sets, v.ClassNames = []Classes{{}}, []string{"address", "wallet"}
	for name, terms := range entries(text) {
		if name != "" {
			v.ClassNames = append(v.ClassNames, name)
		}
		for term := range strings.FieldsSeq(terms) {
			v.addSpellings(term, classAt(len(v.ClassNames)-1))
		}
	}
}

func (l *Lexicon) addSpellings(term string, class Classes) {
	before, rest, found := strings.Cut(term, "(")
	if !found {
		l.add(term, class)
		return
	}
	choices, after, _ := strings.Cut(rest, ")")
	for choice := range strings.SplitSeq(choices, ",") {
		l.addSpellings(before+choice+after, class)
	}
}

func (l *Lexicon) add(term string, class Classes) {
	var key Key
	var slot *Slot
	for word := range strings.SplitSeq(term, "_") {
		if slot != nil {
			*slot |= continuesFlag
		}
		key = key.Then(KeyOf([]byte(word)))
		slot = l.find(key)
		*slot |= Slot(key) & keyMask
	}
	classes := l.Sets[*slot&setMask].With(class)
	if !slices.Contains(l.Sets, classes) {
		l.Sets = append(l.Sets, classes)
	}
	*slot = *slot&^setMask | Slot(slices.Index(l.Sets, classes))
}
