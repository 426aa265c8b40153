package text

import "testing"

func TestCellsStayTextUnderEverySeparator(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "",
		"1,2/3..5+7-8; ok": "1,2/3..5+7-8; ok",
		"=1+1":             "'=1+1",
		" \t@x":            "'  @x",
		"a;=1+1;b":         "a;'=1+1;b",
		`a; "=1";`:         `a;' "=1";`,
		"a,+1|-1;;@x":      "a,'+1|'-1;;'@x",
		"a\t=1\n=2":        "a =1 =2",
	} {
		if got := Cell(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
