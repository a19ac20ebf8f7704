package action

// A phrase list is separated by commas, and in lower case with spaces for hyphens. A phrase that
// ends in * also matches longer words. English past tenses are left out on purpose: "merged" and
// "deployed" report what has happened, whereas a rule or a request says "merge" and "deploying".

// phrasesOf returns the phrases by which people name an action.
func phrasesOf(a Action) string {
	switch a {
	case Branch:
		return "branch,branches,branching,ブランチ,分支,브랜치,ветк*,rama,ramas"
	case Commit:
		return "commit,commits,committing,co author*,コミット,提交,커밋,коммит*,закоммит*,закомит*," +
			"commitar,commita,commite,comitar,comita,commitear,committen"
	case Push:
		return "push,pushes,pushing,プッシュ,推送,푸시,푸쉬,пуш,пуша,пушем,пушь,пушить,пушим,запуш*,pushen,pushear"
	case PullRequest:
		return "pr,prs,pull request*,merge request*,プルリク,合并请求,拉取请求,풀 리퀘스트,пулл реквест*,пул реквест*"
	case Review:
		return "review,reviews,reviewing,レビュー,审查,審查,评审,리뷰,ревью,revisão,revisión"
	case Merge:
		return "merge,merges,merging,マージ,合并,合併,머지,병합,мерж*,мердж*,смерж*,смердж*,замерж*,mergear,mergeia,mergen"
	case Rebase:
		return "rebase,rebases,rebasing,リベース,变基,리베이스,ребейз*"
	case FileIssue, PickIssue:
		return "issue,issues,ticket,tickets,イシュー,起票,工单,이슈,тикет*"
	case Test:
		return "test,tests,testing,tdd,e2e,テスト,测试,測試,테스트,тест*,teste,testes,pruebas"
	case Lint:
		return "lint,linter,linters,linting,formatter,リント,린트,линт*"
	case Deploy:
		return "deploy,deploys,deploying,deployment,deployments,デプロイ,部署,上线,上線,배포,депло*,задепло*," +
			"deployar,desplegar,despliegue,déploiement,déployer,implantação"
	case Release:
		return "release,releases,releasing,publish,publishing,リリース,发布,發布,發佈,发版,릴리스,릴리즈,релиз*,зарелиз*"
	case Migrate:
		return "migration,migrations,マイグレーション,迁移,遷移,마이그레이션,миграци*,migração,migrações,migración"
	case AddPackage:
		return "dependencies,new dependency,deps,依存関係,依赖,依賴,의존성,зависимост*,dependências"
	case Delegate:
		return "agents," + subagentPhrases
	case WriteCode:
		return "code comment*,code style,coding style,coding convention*,docstring*,imports,naming,idiomatic," +
			"type hints,コーディング,命名,注释,代码风格,주석,코드 스타일,стиль кода"
	case WriteUI:
		return "ui,css,styling,design system,デザイン,样式,界面,디자인,вёрстк*,верстк*"
	case WriteDocs:
		return "docs,documentation,readme,ドキュメント,文档,文檔,문서,документаци*,documentação,documentación"
	default:
		return ""
	}
}

const subagentPhrases = "subagent*,sub agent*,サブエージェント,子代理,서브에이전트,субагент*"

// otherMeaningsOf returns the phrases in which a word for the action means something else.
// Japanese and Korean have no word boundaries to go by, so theirs include longer words such as マージン (margin).
func otherMeaningsOf(a Action) string {
	switch a {
	case Branch:
		return "if branch,else branch,branch coverage,条件分支,分支判断"
	case Commit:
		return "last commit,latest commit,previous commit,which commit,phase commit,transaction commit*," +
			"commit the transaction,提交表单,表单提交,提交按钮,提交订单,订单提交,提交审核,提交申请,提交数据,提交任务,任务提交," +
			"提交事务,事务提交,点击提交,用户提交,重复提交,提交成功,提交失败,提交表單,表單提交,提交按鈕"
	case Push:
		return "push notif*,push messag*,push token*,push subscription*,web push,push back,push to talk," +
			"push通知,プッシュ通知,推送通知,推送消息,消息推送,推送服务,推送功能,定时推送,푸시 알림,푸시알림,푸시 토큰," +
			"пуш уведомлен*,push уведомлен*,notificação push,notificações push,notificaciones push"
	case PullRequest:
		return "pr mim,pr favor,pr vc,pr você,自己pr" // short for "pra" and "por" in Portuguese
	case Review:
		return "app review,store review*,product review*,customer review*,プレビュー,商品レビュー,프리뷰,상품 리뷰,превью"
	case Merge:
		return "merge sort,deep merge,mail merge,merge cells,merge request*,merge the two,merge these two," +
			"merge the array*,merge the list*,マージン,マージソート,合并单元格,合并数组," +
			"合并数据,数据合并,合并请求,合并成,合并为,나머지,셀 병합,병합 정렬"
	case FileIssue, PickIssue:
		return "fix the issue,fix this issue,fix that issue,same issue,the issue is,issue with,issues with"
	case Test:
		return "a/b test*,test user*,test account*,test card*,テスト環境,テストユーザー,abテスト,测试环境,测试账号,測試環境," +
			"테스트 계정,тестового пользователя,тестовые данные,аб тест*"
	case Lint:
		return "date formatter,number formatter,プリント,프린트"
	case Deploy:
		return "部署名,所属部署,部署の,部署を,部署ごと,部署別,上线时间" // in Japanese, a department
	case Release:
		return "release the lock*,release a lock,release lock*,lock release,release the mutex,release the memory," +
			"release memory,release the connection*,release resources,release the mouse,release the key,key release," +
			"press release*,release date*,release mode,publish date*,publish button,publish a post,publish the post," +
			"publish an event,publish the event,publish a message,publish subscribe,publish/subscribe," +
			"プレスリリース,发布文章,文章发布,发布时间,发布按钮,发布订阅,发布消息,发布商品,发布动态"
	case Migrate:
		return "画面遷移,状態遷移,ページ遷移,遷移先" // in Japanese, a transition
	default:
		return ""
	}
}

// Verbs that turn a mention into a request: "open a PR" is one, and "look at the PR" is not.
const (
	createVerbs = "create,creating,raise,作成,作って,作り,立て,起票,创建,新建,建立,建个,提个,提一个,开个,开一个,開個," +
		"만들,생성,등록,올려,созда*,завед*,cria,crie,criar,abre,abra,abrir,crea,crear,erstell*,crée*,ouvr*"
	// An issue is also any problem, which these everyday verbs often stand beside.
	looseCreateVerbs = "open,opening,make,submit,send,push,作,出し,切,建,提,开,開,откр*,сдела*,faz,faça"
	fileVerbs        = "file a,file an,file it,file that,file this,file issue*,file the issue*,filing,open a,open an," +
		"make a ticket,make an issue,submit an,new issue*,new ticket*,提issue,提 issue"

	runVerbs = "run,rerun,write,add,fix,実行,書,追加,回し,跑,运行,执行,執行,写,寫,실행,돌려,작성," +
		"запус*,прогон*,напиш*,добав*,roda,rode,rodar,escrev*,ejecut*"
	pickVerbs = "open issues,next issue*,github issue*,which issue*,pick,triage,backlog,着手,対応,处理"
	// "Agents" are the subject of many projects. Nobody says "subagent" of those.
	delegateVerbs = "use,using,spawn,launch,dispatch,parallel,team," + subagentPhrases
)

// verbsFor returns the verbs of which a request for an action needs one. It is empty if naming the action is enough.
func verbsFor(a Action) string {
	switch a {
	case PullRequest, Branch:
		return createVerbs + "," + looseCreateVerbs
	case FileIssue:
		return createVerbs + "," + fileVerbs
	case Test, Lint, Migrate:
		return runVerbs
	case PickIssue:
		return pickVerbs
	case Delegate:
		return delegateVerbs
	default:
		return ""
	}
}

// ruleWords show that a text gives an order.
const ruleWords = "never,always,must,do not,don't,don’t,before every,before any," +
	"rule,rules,convention*,checklist,policy," +
	"必ず,禁止,しない,ルール,規約,必须,必須,不要,一律,务必,规范,規範,规则,規則,반드시,항상,금지,규칙,말 것," +
	"никогда,всегда,нельзя,обязательно,правил,правила,правило," +
	"nunca,sempre,siempre,regra*,regla*,convenç*,niemals,immer,regel*,jamais,toujours,règle*"

// guideWords say what kind of document a note is, and nothing of its subject.
const guideWords = "git,github,how,to,and,the,our,running,run,writing,message*,note*,guide*,workflow*,flow,process," +
	"procedure,step*,command*,setup,style,format,strategy,pattern*,practice*,standard*,gotcha*,tip*," +
	"rule*,convention*,checklist,policy,preference*," +
	"手順,方法,方針,運用,実行,メッセージ,ワークフロー,の,と,工作流,流程,指南,说明,策略,信息,与,和," +
	"절차,방법,가이드,전략,실행,메시지,워크플로우,및," +
	"как,и,с,запуск,процесс,порядок,работа,формат," +
	"como,de,do,dos,e,os,rodar,fluxo,processo,guia,padrão,padrões"
