package budget

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

const graphSize = 400

// graphOf gives the first distinct names kinds, scores and edges like those of a code search.
func graphOf(names []string) *graph.Payload {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	g := &graph.Payload{Tool: "context_for_task"}
	for i, name := range names {
		if len(g.Symbols) == graphSize || slices.Contains(names[:i], name) {
			continue
		}
		g.Symbols = append(g.Symbols, graph.Symbol{
			QualifiedName: name, Kind: pick("function", "method", "type", "interface", "var"),
			Score: random.Float64(), Provenance: pick("lsp_resolved", "ast_inferred", "lsp"), Distance: random.IntN(4),
		})
		if n := len(g.Symbols); random.IntN(2) == 0 {
			g.Edges = append(g.Edges, graph.Edge{Source: name, Target: g.Symbols[random.IntN(n)].QualifiedName, Type: pick("calls", "references", "implements")})
		}
	}
	return g
}

// declared names the functions and types of a standard package.
func declared(t *testing.T, importPath string, qualify func(file, name string) string) (names []string) {
	t.Helper()
	pkg, err := build.Import(importPath, "", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range pkg.GoFiles {
		syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, file), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(syntax, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				names = append(names, qualify(file, n.Name.Name))
			case *ast.TypeSpec:
				names = append(names, qualify(file, n.Name.Name))
			}
			return true
		})
	}
	return names
}

func hashed(spell func(sum [32]byte) string) (names []string) {
	for i := range graphSize {
		names = append(names, spell(sha256.Sum256(fmt.Append(nil, i))))
	}
	return names
}

func paired(words string) (names []string) {
	for a := range strings.FieldsSeq(words) {
		for b := range strings.FieldsSeq(words) {
			names = append(names, a+"."+b)
		}
	}
	return names
}

// corpus returns lists of names, by family and then by label.
func corpus(t *testing.T) map[string]map[string][]string {
	t.Helper()
	code := map[string][]string{}
	for _, p := range []string{"net/http", "go/types", "runtime", "syscall", "crypto/tls", "math/big"} {
		code[p+" bare"] = declared(t, p, func(_, name string) string { return name })
		code[p+" short"] = declared(t, p, func(_, name string) string { return path.Base(p) + "." + name })
		code[p+" module"] = declared(t, p, func(_, name string) string { return "github.com/golang/go/src/" + p + "." + name })
		code[p+" file"] = declared(t, p, func(file, name string) string { return "src/" + p + "/" + file + ":" + name })
	}
	return map[string]map[string][]string{
		"Go names and paths": code,
		"hashes": {
			"hex": hashed(func(s [32]byte) string { return fmt.Sprintf("%x", s) }),
			"uuid": hashed(func(s [32]byte) string {
				return fmt.Sprintf("%X-%X-%X-%X-%X", s[:4], s[4:6], s[6:8], s[8:10], s[10:16])
			}),
			"base64": hashed(func(s [32]byte) string { return base64.RawURLEncoding.EncodeToString(s[:]) }),
			"pods": hashed(func(s [32]byte) string {
				for i, b := range s {
					s[i] = 'a' + b%26
				}
				return fmt.Sprintf("api-%s-%s", s[:10], s[10:15])
			}),
		},
		"outside ASCII": {
			"Chinese":  paired("用户 订单 查询余额 创建账户 缓存 数据库连接 校验令牌 发票 库存 鉴权"),
			"Japanese": paired("ユーザー 注文 在庫を確認 請求書 ログイン 認証 せってい 顧客 検索 キャッシュ"),
			"Korean":   paired("사용자 주문 재고확인 청구서 로그인 인증 설정 고객 검색 캐시"),
			"Russian":  paired("Пользователь Заказ ПолучитьОстатки Счёт Справочник Документ Провести Склад Цена Отчёт"),
			"German":   paired("Größe Prüfung Überweisung Gebühr Straße Rückgabe Kündigung Änderung Schlüssel Zähler"),
			"Hindi":    paired("उपयोगकर्ता आदेश खोज खाता भुगतान सूची ग्राहक मूल्य भंडार रसीद"),
			"Amharic":  paired("ተጠቃሚ ትዕዛዝ ፍለጋ መለያ ክፍያ ዝርዝር ደንበኛ ዋጋ መጋዘን ደረሰኝ"),
			"Dhivehi":  paired("ނަން އަގު ފޮތް ފިހާރަ ފައިސާ ރަށް ދުވަސް މަސް ބަސް ގެ"),
			"emoji":    paired("🚀 📦 🧪 🔒 🐛 🗂 🧵 🪝 ✅ 🛰"),
		},
	}
}
