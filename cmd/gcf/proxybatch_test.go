package main

import "testing"

func TestBatchLineKeepsArgumentsText(t *testing.T) {
	got, err := batchLine([]string{`C:\Program Files\nodejs\npx.cmd`, `C:\My Files\`, `a"&b`, "%PATH%", ""})
	const want = `cmd.exe /d /e:on /v:off /s /c ""C:\Program Files\nodejs\npx.cmd" "C:\My Files\\" "a""&b" "%%cd:~,%PATH%%cd:~,%" """`
	if err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := batchLine([]string{"npx.cmd", "a\nb"}); err == nil {
		t.Error("a line break is taken")
	}
}
