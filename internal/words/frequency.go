package words

import (
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Frequency says how often a word turns up by chance when people talk about software.
type Frequency uint8

// The frequencies, from lowest to highest.
const (
	// Rare words name a subject. Every word that is in no list is rare.
	Rare Frequency = iota
	// General words are everyday ones, or known to every programmer. They can still name a subject.
	General
	// Common words belong to any conversation about any program.
	Common
)

// FrequencyOf looks up a folded word as it stands, or as the plural of a listed word.
func FrequencyOf(word string) Frequency {
	listed := listedFrequencies()
	singular, mayBePlural := strings.CutSuffix(word, "s")
	if mayBePlural && listed[singular] != Rare {
		return listed[singular]
	}
	return listed[word]
}

// FrequencyOf looks up a folded word in any inflection. It is slower than the function [FrequencyOf].
func (l Language) FrequencyOf(word string) Frequency {
	stem, frequency := l.Stem(word), FrequencyOf(word)
	if frequency != Rare || len(stem) < 2 {
		return frequency
	}
	// Stemming is slow, so only the listed words that start like this one are stemmed.
	prefix := textfile.Head(word, len(sharedPrefix(stem)))
	switch {
	case l.listHasStem(commonWords, prefix, stem):
		return Common
	case l.listHasStem(generalWords, prefix, stem):
		return General
	default:
		return Rare
	}
}

// listHasStem reports whether any word of a list starts with prefix and has the stem.
// The list must start and end with white space.
func (l Language) listHasStem(list, prefix, stem string) bool {
	for from := 0; ; {
		offset := strings.Index(list[from:], prefix)
		if offset < 0 {
			return false
		}
		start := from + offset
		end := start + strings.IndexAny(list[start:], " \n")
		startsWord := list[start-1] <= ' '
		if startsWord && l.Stem(list[start:end]) == stem {
			return true
		}
		from = end
	}
}

var listedFrequencies = sync.OnceValue(func() map[string]Frequency {
	const roomForBothLists = 768
	listed := make(map[string]Frequency, roomForBothLists)
	for word := range strings.FieldsSeq(generalWords) {
		listed[word] = General
	}
	for word := range strings.FieldsSeq(commonWords) {
		listed[word] = Common
	}
	return listed
})

const commonWords = `
	add added adding always apply bad best better big bit call called case change changed
	check code come continue correct create created current day default different done easy
	example existing explain far feature file find fine first fix fixed follow found full
	function get getting give go going good got great hello help hey hi idea implement instead
	keep know last later like line little long look looking lot made make making mean method
	morning move name need needed never new next nice note now number ok okay old part perfect
	place please problem project put quick read real right run running said say second see seem
	set short show simple small sorry start sure take tell thank thing think three time today
	tomorrow try two update updated use used user using value want way well work working write
	wrong yeah yes yesterday agree agreed approve approved awesome cool proceed resume sound
	md feedback reference description type metadata true false http https www com

	谢谢 好 继续 代码 文件 函数 问题 修改 添加 使用 看看 项目 方法 实现 今天 明天 写 改 看
	確認 追加 修正 問題 関数 使用 方法 実装 今日 明日 必要 場合 変更 願 教 書 見 コード ファイ ァイル
	감사 고마 마워 계속 코드 파일 함수 문제 수정 추가 사용 확인 방법 오늘 내일
	спасибо работает хорошо отлично продолжай привет код файл функцию функция добавь сделай напиши
	исправь проверь посмотри объясни проект сегодня завтра
	obrigado obrigada valeu favor certo bom boa ótimo continua continuar código arquivo função
	adiciona adicionar faz fazer escreve escrever usar projeto preciso quero hoje amanhã
`

const generalWords = `
	able accept actual allow almost alone along answer anyway appear approach around ask avoid away back basic
	become begin behind believe break bring care carry catch cause certain choose clean clear close common compare
	complete consider contain convert copy count couple cover cut decide describe detail difference direct drop early
	empty end enough entire exact expect extra fact fail fall fast feel fill final finish form forward free
	general guess half hand handle happen hard head hear high hold hour important improve include inside issue item
	kind large lead learn least leave left less level list live low main matter minute miss moment month near nearly
	normal often open order page pass past people pick plain point possible prefer pretty probably provide question
	reach ready reason remain remember remove replace rest result return rewrite send sense sentence separate several
	side single size slow sound special stand stay step stop stuff suggest summary support suppose switch talk text
	thought top total turn understand usual wait walk watch week whole word year
	argument array boolean bug class command comment data dict dictionary directory doc error field
	folder format helper
	input integer key language library loop message module object option output parameter print program python
	javascript typescript java refactor regex rename script sort string syntax test tool typo unit variable version

	脚本 目录 变量 参数 返回 字符 符串 数组 列表 语言 区别 命令 错误 测试 版本 数据 用户 输出 输入 格式 现在 当前 直接 开始 结果 时间 内容 哪些
	変数 引数 配列 文字 字列 変換 形式 名前 処理 説明 作成 実行 削除 結果 時間 内容 エラー テスト データ コマン マンド
	변수 이름 배열 문자 자열 명령 폴더 오류 에러 변경 삭제 실행 작성 설명 결과 시간 내용 지금 차이
	переменная строка массив список число слово команда ошибка тест версия данные папка скрипт имя
	заменить удалить вернуть работать результат время разница новый сейчас
	variável lista número palavra comando erro teste versão dados pasta nome texto
	trocar mudar remover retornar verificar funcionar resultado tempo diferença novo
`
