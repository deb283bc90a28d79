package gradebook

import "testing"

// It has groups, a marking workflow and an empty line, and none of its titles is known.
const moodleInFinnish = `Tunniste,Koko nimi,Tila,Ryhmä,Arviointi,Enimmäispisteet,Arvioinnin vaihe,Voi muuttaa,Muokattu
,,,,,,,,
Osallistuja 12,Ona Birch,Palautettu,Tiimi A,,10.00,Ei vielä arvioitu,Kyllä,-
Osallistuja 13,Pim Alder,Palautettu,Tiimi B,,10.00,Ei vielä arvioitu,Ei,-
`

func TestAWorksheetInAnUnknownLanguageIsReadByItsShape(t *testing.T) {
	f, ona := fillerOf(t, moodleInFinnish, "", memory{})
	if f.Title != "Arviointi" || f.Maximum != 10 || ona.Name != "Ona Birch" || ona.ID != "12" || ona.group != "Tiimi A" {
		t.Errorf("got %+v in the column %q, out of %v", ona, f.Title, f.Maximum)
	}
	if hasMark, _ := f.Fill(f.book.People[1], 7, ""); hasMark {
		t.Error("a locked grade was changed")
	}
}
