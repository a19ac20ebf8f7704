package sentence_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/sentence"
)

func TestIsOrder(t *testing.T) {
	for line, want := range map[string]bool{
		"**Never** push to main":     true,
		"Never push to main":         true,
		"Nevertheless it works":      false,
		"**IMPORTANT** rebase first": true,
		"Important dates are in UTC": false,
		"Siempre usa pnpm":           true,
		"提交前必须运行测试":                  true,
		"**部署**：严禁直接推送":              true,
		"コミット前に必ずテストする":              true,
		"main 브랜치 직접 푸시 금지":          true,
		"修复了崩溃，原因是索引必须小于长度":          false,
		"[部署](deploy.md) — 必须先备份":    false,
	} {
		got := sentence.IsOrder(line)
		if got != want {
			t.Errorf("IsOrder(%q) = %v", line, got)
		}
	}
}
