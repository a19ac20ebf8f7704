package secret_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/secret"
)

func TestARandomPasswordIsFoundHoweverItIsLabelled(t *testing.T) {
	password := random(alphanumeric, 20)
	kindByText := map[string]string{
		"user backup, password=VALUE":          "password",
		"- **Password:** `VALUE`.":             "password",
		`{"dbPass": "VALUE", "user": "shop"}`:  "password",
		"export DB_PASSWORD='VALUE'":           "password",
		"Server=db;Pwd=VALUE;Database=shop":    "password",
		"The admin password is VALUE.":         "password",
		"mysql --password VALUE shop":          "password",
		"| Password | VALUE |":                 "password",
		"数据库密码：VALUE，勿外传":                      "password",
		`STRIPE\_API\_KEY = VALUE`:             "secret key",
		"__Password__: _VALUE_":                "password",
		"| PASSWORD | VALUE |":                 "password",
		`{\"password\":\"VALUE\"}`:             "password",
		"'pwd' => 'VALUE'":                     "password",
		`pw := "VALUE"`:                        "password",
		"**Password** (staging): VALUE":        "password",
		"The password for the admin is VALUE":  "password",
		"Password for admin: VALUE":            "password",
		"password is now set to VALUE":         "password",
		"Password — “VALUE”":                   "password",
		"Password → `VALUE`":                   "password",
		"DB_PASSWORD_PROD=VALUE":               "password",
		"Mot de passe :\u00a0VALUE":            "password",
		"client secret: VALUE":                 "secret key",
		"postgres://shop:VALUE@db.example/db":  "password in a URL",
		"[cache](redis://:VALUE@10.0.0.1:123)": "password in a URL",
	}
	for pattern, kind := range kindByText {
		text := strings.Replace(pattern, "VALUE", password, 1)
		found := secret.Find(text)
		if len(found) != 1 || found[0].Kind != kind || !found[0].Uncertain {
			t.Errorf("in %q: got %v, want one uncertain %s", text, found, kind)
		}
		want := strings.Replace(pattern, "VALUE", strings.Repeat("*", len(password)), 1)
		if got := secret.Hide(text); got != want || secret.Find(got) != nil {
			t.Errorf("%q is hidden as %q", text, got)
		}
	}
}

func TestWhatIsNoRandomPassword(t *testing.T) {
	values := []string{
		"see the team vault", "postgres", "changeme123", "$DB_PASSWORD", "${DB_PASS_V2}",
		"$(pass show db)", "%DB_PASS2%",
		"<your-password>", "{{ vault_db_pw }}", "YOUR_PASSWORD_HERE", "xxxxxxxxxxxx", "************", "P@ssw0rd123!",
		"op://Team/db/password", "process.env.DB_PASSWORD", "os.getenv('DB_PW')", "k8s-db-creds-v2", "prod/db/v2/main",
		"~/.pgpass", "[vault](vault.md)", "correctHorseBatteryStaple", "Summer2024!", "admin@shop.com", "1234567890",
		"2026-03-02", "bcrypt(12)", "required", "argon2id", "getSecretV2()",
	}
	for _, value := range values {
		for _, text := range []string{"password: " + value, "postgres://shop:" + value + "@localhost/shop"} {
			if found := secret.Find(text); found != nil {
				t.Errorf("%q is taken for %v", text, found)
			}
		}
	}
	hash := random("0123456789abcdef", 40)
	for _, text := range []string{
		"commit: " + hash, "bypass=" + hash, "https://example.com:8443/" + hash + "@2x",
		"password reset fixed in: " + hash, "Ask for the password for staging. Commit: " + hash, "password_id=" + hash,
	} {
		if found := secret.Find(text); found != nil {
			t.Errorf("%q is taken for %v", text, found)
		}
	}
}

func TestNearlyEveryGeneratedPasswordIsFound(t *testing.T) {
	tests := []struct {
		alphabet        string
		length, atLeast int
	}{
		{alphabet: alphanumeric, length: 12, atLeast: 800},
		{alphabet: alphanumeric, length: 20, atLeast: 970},
		{alphabet: alphanumeric + "!#$%&*+-?@^_", length: 16, atLeast: 940},
		{alphabet: "0123456789abcdef", length: 32, atLeast: 980},
	}
	source := rand.New(rand.NewPCG(1, 2))
	for _, test := range tests {
		found := 0
		for range 1000 {
			found += len(secret.Find("password=" + draw(source, test.alphabet, test.length)))
		}
		t.Logf("%d characters of %d kinds: %d in 1000", test.length, len(test.alphabet), found)
		if found < test.atLeast {
			t.Errorf("want at least %d", test.atLeast)
		}
	}
}

func TestAKeyLabelsItsValue(t *testing.T) {
	value := random(alphanumeric, 20)
	if secret.HideValue("db_password", value) != strings.Repeat("*", 20) || secret.HideValue("id", value) != value {
		t.Error("only the value of a password should be hidden")
	}
}

func TestAPasswordIsHiddenWhereItIsRepeated(t *testing.T) {
	const pattern = "Log in with VALUE.\npassword: VALUE\nmysql -pVALUE"
	got := secret.Hide(strings.ReplaceAll(pattern, "VALUE", random(alphanumeric, 20)))
	if want := strings.ReplaceAll(pattern, "VALUE", strings.Repeat("*", 20)); got != want {
		t.Errorf("got %q", got)
	}
}
