package gcf_test

import (
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const builds = `{"page":{"next":null,"sizes":[10,50]},"builds":[
	{"id":41,"user":{"login":"ada","id":7},"labels":["bug","ui"]},
	{"id":42,"user":{"login":"bo"},"labels":[]},
	{"id":43,"user":{"login":"ada","id":7},"labels":["bug"]}]}`

func ExampleCanonical() {
	show(gcf.FromJSON([]byte(builds), gcf.Canonical()))
	// Output:
	// GCF profile=generic
	// ## page
	//   next=-
	//   sizes[2]: 10,50
	// ## builds [3]{id,user,labels}
	// @0 41|^|^
	// .user {}
	//     login=ada
	//     id=7
	// .labels [2]: bug,ui
	// @1 42|^|^
	// .user {}
	//     login=bo
	// .labels [0]
	// @2 43|^|^
	// .user {}
	//     login=ada
	//     id=7
	// .labels [1]: bug
}

func ExampleCompact() {
	show(gcf.FromJSON([]byte(builds)))
	// Output:
	// GCF profile=generic
	// ## page
	//   next=-
	//   sizes[2]: 10,50
	// ## builds [3]{id,"user>login","user>id",labels}
	// @0 41|ada|7|^
	// .labels [2]: bug,ui
	// @1 42|bo|~|^
	// .labels [0]
	// @2 43|ada|7|^
	// .labels [1]: bug
}

func ExampleDense() {
	show(gcf.FromJSON([]byte(builds), gcf.Dense()))
	// Output:
	// GCF profile=dense
	// page={next=- sizes=[10,50]}
	// ## builds [3]{id,user>login,user>id,labels}
	// 41|ada|7|[bug,ui]
	// 42|bo|~|[]
	// 43|ada|7|[bug]
}

func ExampleReferences() {
	type User struct {
		Login string   `json:"login"`
		URL   string   `json:"url"`
		Teams []string `json:"teams"`
	}
	type Issue struct {
		Number   int    `json:"number"`
		URL      string `json:"url"`
		Comments string `json:"comments_url"`
		User     User   `json:"user"`
	}
	users := []User{
		{"ada", "https://api.example.com/users/ada", []string{"compilers", "analysis"}},
		{"grace", "https://api.example.com/users/grace", []string{"compilers"}},
	}
	var issues []Issue
	for n := 41; n <= 44; n++ {
		url := fmt.Sprint("https://api.example.com/repos/acme/engine/issues/", n)
		issues = append(issues, Issue{n, url, url + "/comments", users[n%2]})
	}

	out, err := gcf.Marshal(map[string]any{"issues": issues}, gcf.References())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(out))
	// Output:
	// GCF profile=dense refs=$
	// # $N stands for the value defined as $N below, also at the start of a string, as in $N/x or $N.x
	// $0=https://api.example.com/repos/acme/engine/issues
	// $1={login=grace url=https://api.example.com/users/grace teams=[compilers]}
	// $2={login=ada url=https://api.example.com/users/ada teams=[compilers,analysis]}
	// ## issues [4]{number,url,comments_url,user}
	// 41|$0/41|$0/41/comments|$1
	// 42|$0/42|$0/42/comments|$2
	// 43|$0/43|$0/43/comments|$1
	// 44|$0/44|$0/44/comments|$2
}
