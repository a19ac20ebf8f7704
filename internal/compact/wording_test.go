package compact

import "testing"

func TestHeadingPriority(t *testing.T) {
	for title, want := range map[string]priority{
		"Git rules":                             standing,
		"User profile":                          standing,
		"User profile page and avatar crop":     unranked,
		"작업 원칙":                                 standing,
		"CRITICAL: QA owns all the tests":       standing,
		"Release steps for the API (MUST READ)": standing,
		"Do not edit generated files":           standing,
		"CRITICAL bug in the export — FIXED":    finished,
		"Critical path of the scheduler":        unranked,
		"Convenções de nomes":                   standing,
		"部署路径约定":                                standing,
		"交付流程（必须遵守）":                            standing,
		"注意事項":                                  standing,
		"用户信息":                                  standing,
		"用户登录页面的头像裁剪":                           unranked,
		"类型检查失效（已修复）":                           finished,
		"完成标准":                                  unranked,
		"项目概述":                                  overview,
		"Current work":                          current,
		"Search rewrite (in progress)":          current,
		"Completed projects":                    finished,
		"Phase 2 complete":                      finished,
		"Billing — shipped 2026-03-01":          finished,
		"✅ Import":                              finished,
		"Definition of done":                    unranked,
		"Import: DONE but not deployed":         unranked,
		"Fixed timestep":                        unranked,
		"Price history":                         unranked,
		"Session logs":                          dated,
		"Key paths":                             overview,
		"Architecture":                          overview,
		"Physics and networking architecture":   unranked,
	} {
		got := headingPriority(title)
		if got != want {
			t.Errorf("%q has priority %d, want %d", title, got, want)
		}
	}
}

func TestDateIn(t *testing.T) {
	for text, want := range map[string]date{
		"2026-03-05":               "2026-03-05",
		"notes_2026_03_05.md":      "2026-03-05",
		"2026/3/5":                 "2026-03-05",
		"2026年3月5日":                "2026-03-05",
		"since 2026-03":            "2026-03",
		"5 March 2026":             "2026-03-05",
		"Sept 5th, 2026":           "2026-09-05",
		"May 2026":                 "2026-05",
		"2026-03-05 to 2026-04-01": "2026-04-01",
		"Unity 2022.3":             "",
		"ports 2024-99":            "",
		"from 2025-2026":           "",
	} {
		got := dateIn(text)
		if got != want {
			t.Errorf("%q has the date %q, want %q", text, got, want)
		}
	}
}
