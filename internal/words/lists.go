package words

import (
	"strings"
	"sync"
)

// A list is a set of words, built on first use to keep start-up short.
type list func() map[string]struct{}

func newList(words string) list {
	return sync.OnceValue(func() map[string]struct{} {
		set := make(map[string]struct{}, len(words)/5)
		for word := range strings.FieldsSeq(words) {
			set[word] = struct{}{}
		}
		return set
	})
}

func (l list) has(word string) bool {
	_, found := l()[word]
	return found
}

// Stop words that snowball lacks.
var (
	englishStops = newList(`
		aren cannot couldn didn doesn hadn hasn haven isn ll re shouldn ve wasn weren won wouldn
		could would shall may might must also however etc eg ie vs via per us let lets
		yet still already else either neither whether within without onto upon across every
		something anything everything nothing someone anyone one ones another much many
		really actually maybe perhaps quite rather even ever though although since unless`)

	russianStops = newList(`
		это этих эта эту который которая которое которые также либо нам наш наша наши
		пожалуйста почему какие какое нужно давай можешь еще`)

	portugueseStops = newList(`
		ao aos as ate com como da das de dela dele deles depois do dos ela elas ele eles em entre
		era essa essas esse esses esta estao estas este estes estou eu foi foram ha isso isto ja
		lhe mais mas me mesmo meu minha muito na nao nas nem no nos nossa nosso num numa os ou
		para pela pelas pelo pelos por porque pra pro qual quais quando que quem se sem ser sera
		seu seus so sua suas tambem te tem ter um uma umas uns voce sao onde aqui ali ai cada
		todo toda todos todas sobre pode agora ainda antes vai vou ta`)

	germanStops = newList(`
		aber alle als am an auch auf aus bei bin bis da das dass dem den der des die diese dieser
		doch du durch ein eine einem einen einer er es für hat haben ich ihr im in ist kann kein
		keine man mit nach nicht noch nur ob oder ohne sich sie sind so soll über um und uns
		unter vom von vor war warum was wenn werden wie wir wird wo zu zum zur`)

	eastAsianStops = newList(`
		请 帮 请帮 在 和 与 或 也 都 就 还 被 一下 可以 需要 如果 因为 所以 但 然后 已经 没有 不要 应该 时候 怎 什 为什 哪里 有 不 要 下 中 上 到 用 给 对 为
		니다 습니 합니 입니 한다 된다 있다 없다 하는 하고 하면 해서 해줘 해요 해야 세요 주세 에서 으로 에는 어요 나요 까요
		는데 어떻 떻게 있는 없는 하지 되는 그리 리고 은 는 이 가 을 를 의 에 로 와 과 도 좀 왜 수 안 것 때 한 거 그 저`)

	koreanEndings = newList(`
		은 는 이 가 을 를 의 에 로 와 과 도 만 한 할 된 해 에서 으로 에는 에게 까지 부터 보다 처럼 마다 이다 이나 이랑
		하다 한다 된다 하는 하고 하면 하지 하기 해서 해줘 해요 해야 했다 했어 되는 되면 에서는 으로는 합니다 입니다 됩니다 하는데 했는데`)
)
