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
		return "commit,commits,committing,co author*,コミット,提交,커밋,коммит*,закоммит*," +
			"commitar,commita,commitear,committen"
	case Push:
		return "push,pushes,pushing,プッシュ,推送,푸시,푸쉬,пуш*,запуш*,pushen,pushear"
	case PullRequest:
		return "pr,prs,pull request*,merge request*,プルリク,合并请求,拉取请求,풀 리퀘스트,пулл реквест*"
	case Review:
		return "review,reviews,reviewing,レビュー,审查,评审,리뷰,ревью,revisão,revisión"
	case Merge:
		return "merge,merges,merging,マージ,合并,머지,병합,мерж*,смерж*,mergear,mergen"
	case Rebase:
		return "rebase,rebases,rebasing,リベース,变基,리베이스,ребейз*"
	case FileIssue, PickIssue:
		return "issue,issues,ticket,tickets,イシュー,起票,工单,이슈,тикет*"
	case Test:
		return "test,tests,testing,tdd,e2e,テスト,测试,테스트,тест*,teste,testes,pruebas"
	case Lint:
		return "lint,linter,linters,linting,formatter,リント,린트,линт*"
	case Deploy:
		return "deploy,deploys,deploying,deployment,deployments,デプロイ,部署,上线,배포,депло*,задепло*," +
			"desplegar,despliegue,déploiement,déployer,implantação"
	case Release:
		return "release,releases,releasing,publish,publishing,リリース,发布,发版,릴리스,릴리즈,релиз*"
	case Migrate:
		return "migration,migrations,マイグレーション,迁移,마이그레이션,миграци*,migração,migrações,migración"
	case AddPackage:
		return "dependencies,new dependency,deps,依存関係,依赖,의존성,зависимост*,dependências"
	case Delegate:
		return "agents,subagent*,sub agent*,サブエージェント,子代理,서브에이전트,субагент*"
	case WriteCode:
		return "code comment*,code style,coding style,coding convention*,docstring*,imports,naming,idiomatic," +
			"type hints,コーディング,命名,注释,代码风格,주석,코드 스타일,стиль кода"
	case WriteUI:
		return "ui,css,styling,design system,デザイン,样式,界面,디자인,вёрстк*"
	case WriteDocs:
		return "docs,documentation,readme,ドキュメント,文档,문서,документаци*,documentação,documentación"
	default:
		return ""
	}
}

// Verbs that turn a mention into a request: "open a PR" is one, and "look at the PR" is not.
const (
	createVerbs = "create,creating,open,opening,make,raise,submit,send,file,filing,push,作,出し,起票,建,提,开," +
		"만들,생성,올려,созда*,откр*,сдела*,завед*,cri*,crea*,abr*,erstell*,crée*,ouvr*"
	runVerbs  = "run,rerun,write,add,fix,実行,書,追加,回し,跑,运行,写,실행,돌려,작성,запус*,напиш*,rod*,escrev*,ejecut*"
	pickVerbs = "open issues,next issue*,github issue*,which issue*,pick,triage,backlog,着手,対応,处理"
)

// verbsFor returns the verbs of which a request for an action needs one. It is empty if naming the action is enough.
func verbsFor(a Action) string {
	switch a {
	case PullRequest, FileIssue, Branch:
		return createVerbs
	case Test, Lint, Migrate:
		return runVerbs
	case PickIssue:
		return pickVerbs
	default:
		return ""
	}
}

// ruleWords show that a title or description gives an order.
const ruleWords = "never,always,must,do not,don't,before every,before any,rule,rules,convention*,checklist,policy," +
	"必ず,禁止,しない,ルール,規約,必须,不要,规范,规则,반드시,금지,규칙,никогда,всегда,правил*," +
	"nunca,sempre,siempre,regra*,regla*,niemals,immer,regel*,jamais,toujours,règle*"

// guideWords say what kind of document a note is, and nothing of its subject.
const guideWords = "git,github,how,to,and,the,our,running,run,writing,message*,note*,guide*,workflow*,process," +
	"procedure,step*,command*,setup,style,format,strategy,pattern*,practice*,standard*,gotcha*,tip*,rule*,convention*," +
	"checklist,policy,手順,方法,流程,절차"
