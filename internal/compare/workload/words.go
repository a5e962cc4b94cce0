package workload

import "strings"

var (
	verbs = strings.Fields(`parse load close resolve flush validate read write merge register open build
		decode encode find update remove start cancel retry sort check apply normalize`)
	nouns = strings.Fields(`request response header client server cache index token session config buffer
		stream handler route user account queue worker schema transaction log metric file path key
		certificate connection pool snapshot event policy template job batch node lease db auth api storage`)
	givenNames = strings.Fields(`Ana Ben Chloe Daniel Elena Farid Grace Hiro Ingrid Jamal Katherine Li
		Mohammed Noor Oliver Priya Quentin Rosa Sebastian Tomas Uma Victor Wei Yusuf`)
	familyNames = strings.Fields(`Smith Garcia Chen Patel Johansson Okafor Nguyen Kowalski Rossi Tanaka
		Williams Haddad Kim Fernandez Ivanova Schneider Dubois Singh Murphy Papadopoulos`)
	cities = []string{
		"London", "New York", "Portland, OR", "Berlin", "Tokyo", "Toronto", "Buenos Aires", "Lagos",
		"Mumbai", "Sydney", "Oslo", "San Francisco", "Cape Town", "Singapore", "Madrid", "São Paulo",
	}
	materials = []string{"Oak", "Steel", "Ceramic", "Cotton", "Bamboo", "Cast iron", "Recycled glass", "Leather"}
	products  = []string{
		"desk lamp", "mug", "cutting board", "storage box", "tray", "monitor stand", "planter",
		"picture frame", "bowl", "notebook cover", "wall shelf", "coaster",
	}
)

// A language supplies words and punctuation for prose.
type language struct {
	code               string
	space, comma, stop string
	words              []string
}

// The languages cover pure ASCII, ASCII with scattered accents, and runs of two- and three-byte characters.
var languages = []language{
	{"en", " ", ", ", ".", strings.Fields(`the the a of to and in is when each request server returns
		configuration file must be updated before connection closes with an error that describes version`)},
	{"de", " ", ", ", ".", strings.Fields(`die der und für nicht wird über Änderung Größe Schlüssel Datei
		Verbindung müssen zurück prüfen eine mit Anfrage gelöscht später Einstellungen ist auf werden`)},
	{"fr", " ", ", ", ".", strings.Fields(`le la de et à une été requête données être fichier clé déjà
		paramètre réseau après l’utilisateur dans pour serveur modifié est avec connexion`)},
	{"ru", " ", ", ", ".", strings.Fields(`и в не на запрос сервер данные файл после ошибка настройки
		пользователь соединение должен быть для если возвращает ключ изменения при каждый версия это`)},
	{"ja", "", "、", "。", strings.Fields(`の を に は が 設定 ファイル サーバー 接続 します された データ
		ユーザー 更新 エラー 場合 確認 してください 要求 について 変更 できます 必要 から`)},
	{"zh", "", "，", "。", strings.Fields(`的 在 和 请求 服务器 数据 文件 配置 用户 连接 返回 错误 如果
		需要 更新 之后 可以 使用 版本 检查 已经 每个 删除 系统`)},
}
