package lenienttest

const head = "GCF profile=generic\n"

// Forms are inputs for a Reply, each with its JSON and the lines of its repairs. They also seed the fuzz target.
var Forms = []struct{ Input, JSON, Lines string }{
	// JSON within GCF
	{head + `tags=["a, b","c"]` + "\npair=[1, 2]\ngrid=[[1.5],[]]\n", `{"tags":["a, b","c"],"pair":[1,2],"grid":[[1.5],[]]}`, "2 3 4"},
	{head + "tags=[a, b c, None]\nflags=[True,false]\n", `{"tags":["a","b c","None"],"flags":[true,false]}`, "2 3 3"},
	{head + "owner={'login': 'x', admin: True,}\nenv={\"A\":\"1\"}\n", `{"owner":{"login":"x","admin":true},"env":{"A":"1"}}`, "2 3"},
	{head + "extra={\n  \"a\": [1,\n\n 2],\n\t\"b\": None\n}\nname=[x]\n", `{"extra":{"a":[1,2],"b":null},"name":"[x]"}`, "2"},
	{head + "## rows [2]{id,tags,owner}\na|[\"x\"]|{\"login\":\"l\"}\nb|[\"x|y\"]|-\n", `{"rows":[{"id":"a","tags":["x"],"owner":{"login":"l"}},{"id":"b","tags":["x|y"]}]}`, "3 3 4"},
	{head + "grid[2]: [1,2], [3,4]\ntags[2]: [\"a\",\"b\"]\n", `{"grid":[[1,2],[3,4]],"tags":["a","b"]}`, "2 2 3"},
	{head + "## rows [3]\n@0 {\"id\":\"a\"}\n@1 ={\"id\":\"b\"}\n@2 {\n  \"id\": \"c\"\n}\n", `{"rows":[{"id":"a"},{"id":"b"},{"id":"c"}]}`, "3 4 5"},
	{head + "## grid [2]\n[1,2],\n[3]\n## tags [\"a\"]\nflags: [true]\n", `{"grid":[[1,2],[3]],"tags":["a"],"flags":[true]}`, "3 4 5 6"},
	{head + "tags[1]: [\"a\"]\npair[2]: [80,443]\ngrid[2]: [[1],[2]]\nrows[1]: [{id: 'a'}]\n", `{"tags":["a"],"pair":[80,443],"grid":[[1],[2]],"rows":[{"id":"a"}]}`, "2 3 4 5"},
	{head + "hosts={\"h\":{}}\nrows=[{\"id\":\"a\",\"tags\":[None]}]\n", `{"hosts":{"h":{}},"rows":[{"id":"a","tags":[""]}]}`, "2 3"},

	// Names
	{head + "## owner {}\n  login=l\n## env {}\n", `{"owner":{"login":"l"}}`, "2 4"},
	{head + "## hosts\n  ## web-01\n    login=a\n  ## 10.0.0.7\n    login=b\n## env\n  a.io/b=1x\n  my key=v\n",
		`{"hosts":{"web-01":{"login":"a"},"10.0.0.7":{"login":"b"}},"env":{"a.io/b":"1x","my key":"v"}}`, "3 5 8 9"},
	{head + "## rows [1]{id,owner>login,size-kb}\na|l|3\n", `{"rows":[{"id":"a","owner":{"login":"l"},"size-kb":3}]}`, "2 2"},
	{head + "## extra [1]{id,a-b}\n@0 1|^\n.a-b [1]: x\n", `{"extra":[{"id":1,"a-b":["x"]}]}`, "2 4"},

	// Values below rows
	{head + "## rows [2]{id,rows}\na|^\n  ## rows [1]{id,tags,owner}\n  b|^|^\n    tags=[\"t\"]\n    ## owner\n      login=l\nc|^\n  ## rows [0]{id}\nok=true\n",
		`{"rows":[{"id":"a","rows":[{"id":"b","tags":["t"],"owner":{"login":"l"}}]},{"id":"c"}],"ok":true}`, "3 4 5 6 6 7 9 10"},
	{head + "## rows [2]{id,tags}\na|^\n    tags[2]: x,y\nb|^\n.tags [1]: z\n", `{"rows":[{"id":"a","tags":["x","y"]},{"id":"b","tags":["z"]}]}`, "3 4 5"},
	{head + "## rows [1]{id,tags,owner,rows}\n@0 a|^|^|^\n  .tags=[x]\n  .owner\n    login=l\n  .rows {id}\n    b\n",
		`{"rows":[{"id":"a","tags":["x"],"owner":{"login":"l"},"rows":[{"id":"b"}]}]}`, "4 4 5 7"},
	{head + "## rows [1]{id,owner,rows}\n@0 a|^|^\n.owner {}\n  login=l\n.rows [1]{id}\n  b\n", `{"rows":[{"id":"a","owner":{"login":"l"},"rows":[{"id":"b"}]}]}`, "5 7"},
	{head + "## rows [2]{id,tags}\n.env|^\n  tags=[]\n.git/x|-\n", `{"rows":[{"id":".env"},{"id":".git/x"}]}`, "3 3 4 4 5"},
	{head + "## rows [1]{id,rows,tags}\n@0 a|^|^\n  .rows [1]{id}\n  b\n  .tags [1]: x\n", `{"rows":[{"id":"a","rows":[{"id":"b"}],"tags":["x"]}]}`, "5"},
	{head + "rows[2]{id,tags}\na|^\n  [\"x\"]\nb|^\n  [2]: y,z\nflags: [true]\n", `{"rows":[{"id":"a","tags":["x"]},{"id":"b","tags":["y","z"]}],"flags":[true]}`, "2 3 4 4 5 6 7"},

	// Counts
	{head + "## rows {id,size-kb}\na|1\n# a comment\nb|2\nname=n\n", `{"rows":[{"id":"a","size-kb":1},{"id":"b","size-kb":2}],"name":"n"}`, "2 2"},
	{head + "## rows[]{id}\n  a\n  b\ntags[]: x,y\nflags[]: true, false\n", `{"rows":[{"id":"a"},{"id":"b"}],"tags":["x","y"],"flags":[true,false]}`, "2 3 5 6"},
	{head + "## hosts [:]{key,login}\nh|l\n## rows\n@0 {}\n  id=a\n", `{"hosts":{"h":{"login":"l"}},"rows":[{"id":"a"}]}`, "2 4"},
	{head + "## rows [?]{id,tags}\na|-\nok=True\n", `{"rows":[{"id":"a"}],"ok":true}`, "4"},
	{"## rows {id}\na\n", `{"rows":[{"id":"a"}]}`, "1 1"},

	{head + "tags[0]\n## hosts [0:]{key,login}\nname=n\n", `{"name":"n"}`, "2 3"},
	{head + "## rows [1]{id}\na\ntags[0]\nflags: [true]\n", `{"rows":[{"id":"a"}],"flags":[true]}`, "4 5"},
	{head + "pair=[ 0 ]\ngrid=[[0]]\n", `{"grid":[[0]]}`, "2 3"},
	{"\n```\nname=n\n```\n", `{"name":"n"}`, "2 3"},

	// Words
	{head + "ok=True\ncount=None\nwhen=null\ntags=None\nowner=None\nname=True\nextra=False\n", `{"ok":true,"name":"True","extra":"False"}`, "2 3 4 5 6"},

	// JSON alone
	{`{"name":"n","rows":[{"id":"a"}]}`, `{"name":"n","rows":[{"id":"a"}]}`, "1"},
	{"See [1].\n\n```json\n{\n  \"ok\": true,\n  \"Name\": \"}\"\n}\n```\nMore?", `{"ok":true,"name":"}"}`, "3 4"},
	{"{\"ok\":true}\nSee [1]; it's why tags is not [] and env not {}.", `{"ok":true}`, "1"},
	{head + "{\"ok\": true}\n", `{"ok":true}`, "2"},

	// Thinking
	{"<think>\n```gcf\nname=draft\n```\n</think>\n" + head + "name=n\n", `{"name":"n"}`, "5"},
	{"<think>" + head + "name=draft</think>" + head + "name=n\n", `{"name":"n"}`, "2"},
	{"<THINKING>{\"name\":\"draft\"}</THINKING>```gcf\nname=n\n```", `{"name":"n"}`, "1 1 2"},
	{"[THINK]a[/THINK]<think>b</think>\n\nname=n\n", `{"name":"n"}`, "1 3"},
	{"Say\n```gcf\nname=draft\n```\nNo.</think>{\"name\":\"n\"}", `{"name":"n"}`, "5 5"},
	{"Say\n" + head + "name=draft\n</think>\n" + head + "name=n\n", `{"name":"n"}`, "1 4"},
	{"```gcf\nname=n\n```\n<reasoning>name=draft\n```\n</reasoning>", `{"name":"n"}`, "1 2"},
	{"Here:\n" + head + "name=<think>a</think>\nok=true\n", `{"name":"<think>a</think>","ok":true}`, "1"},
	{"```gcf\nname=</think>\n```", `{"name":"</think>"}`, "1 2"},
	{`{"name":"</think>"}`, `{"name":"</think>"}`, "1"},

	// Prose that is no data
	{"For {\"a\":1}, run\n```sh\nX=1 make\n```\n```gcf\nname=n\n```\nNote: see https://example.com/?a=b\n| a | b |\n", `{"name":"n"}`, "5 6"},
	{head + "## rows [3]{id}\nname=x\n\"---\"\n\"ok=true\"\ntags[1]: None\nok=True\n", `{"ok":true,"tags":["None"],"rows":[{"id":"name=x"},{"id":"---"},{"id":"ok=true"}]}`, "7"},
}

// Refusals are inputs for a Reply that lenient decoding refuses, each with a part of its error.
var Refusals = []struct{ Input, Error string }{
	{head + "## env\nA=1\n", "line 3, column 3: A: the members of ## env are not indented"},
	{head + "## owner\nname=n\nlogin=l\n", "the members of ## owner are not indented"},
	{head + "## extra\nA=1\n", "the members of ## extra are not indented"},
	{head + "## hosts\n## a\n  login=l\n", "the members of ## hosts are not indented"},
	{head + "## hosts\n  ## a\n  login=l\n", "indented by two more spaces"},
	{head + "name=a\n## env\nname=b\n", "duplicate_key"},
	{head + "## rows [?]{id,size-kb}\na|1\n# of users is wrong|3\n", `line 4, column 1: no count shows whether "# of users is wrong|3" is a row`},
	{head + "## rows {id,size-kb}\n# 1|3\na|1\n", "line 3, column 1: rows: no count shows"},
	{head + "## rows {id}\na\nname=n\n", "no count shows"},
	{head + "## rows {id}\na\n\nAnything else?\n", "no count shows"},
	{head + "## rows [3]{id}\na\nb\n", "count_mismatch"},
	{head + "## rows {id}\na\n...\n", "no count shows"},
	{head + "tags[1]: a,b\n", "count_mismatch"},
	{head + "tags=[0]\n", "line 2, column 6: tags: [0] could be an empty list or a list of one zero; write []"},
	{head + "tags: [0]\n", "could be an empty list"},
	{head + "grid[]: [0],[1]\n", "could be an empty list"},
	{head + "## rows [1]{id,tags}\na|[0]\n", "could be an empty list"},
	{head + "## rows [1]{id,tags}\na|^\n  tags=[0]\n", "could be an empty list"},
	{head + "tags=[?]\n", "invalid_json"},
	{head + "tags[]: None\n", "may not be a list"},
	{head + "tags[]: a, b, ...\n", "may not be a list"},
	{head + "## hosts [0:]{key,login}\nh|l\n", "count_mismatch"},
	{head + "## rows {id}\na\nHope this helps!\n", "no count shows"},
	{head + "## rows [2]{id}\na\n  ## rows [1]{id}\n  b\nc\n", "invalid_indent"},
	{head + "## rows [1]{id,tags}\n@0 a|^\n  ## rows [1]{id}\n  b\n", "needs a column of its name"},
	{head + "owner.login=l\n", "no member of this name"},
	{head + "## rows [1]{id,owner.login}\na|l\n", "no member of this name"},
	{"Here:\n\n```\nname=n\n```\n", "line 3, column 1: among prose, key=value in a fence could be any language; make GCF profile=generic"},
	{head + "tags=a,b\n", "type_mismatch"},
	{head + "tags=\"[1]\"\n", "type_mismatch"},
	{head + "tags=[a, ...]\n", "invalid_json"},
	{head + "tags=[\"a\"] or so\n", "invalid_json"},
	{head + "grid=[[1],[\"x\"]]\n", `line 2, column 12: grid[1][0]: cannot decode "x"`},
	{head + "env={\"a\":\"1\",\"a\":\"2\"}\n", "duplicate_key"},
	{head + "ok=\"True\"\n", "type_mismatch"},
	{head + "ok=yes\n", "type_mismatch"},
	{head + "extra: a\n", "a colon follows the key"},
	{head + "name=n\nPS: that is all\n", "a colon follows the key"},
	{head + "name=n\nI assumed that x=1\n", "invalid_key"},
	{head + "name=n\n## Further notes\n", "invalid_key"},
	{head + "## rows [1]{id,tags}\na|^\n  labels=[\"x\"]\n", "line 4"},
	{head + "## rows [1]{id,tags}\na|^\n  tags=x\n", "a scalar belongs in the cell"},
	{"{\"ok\":true}\nor\n{\"ok\":false}\n", "a second payload"},
	{"{\"ok\":true}, \"name\":\"n\"}\n", "outside the payload"},
	{"Here:\nname=n\ntags=\n[\"a\"]\n", "outside the payload"},
	{"name: n\nowner: {\"login\":\"l\"}\n", "missing_header"},
	{"\"$0\"=a\nname=$0\n", "seems to have references"},

	// JSON that is not the answer
	{"I cannot write a value like {\"ok\":true}.", "missing_header"},
	{"Sorry: {\"ok\":true} is not what the text says.", "missing_header"},
	{"You sent: {\"ok\":true}\n\n## rows [1]{id}\na\n", "missing_header"},
	{"From\n```json\n{\"ok\":true}\n```\nI get\nname=n\n", "line 6, column 1: this line looks like data, but is outside the payload at line 2"},
	{"You sent this: {\"name\":\"a\"}\nThe right value is {\"name\":\"b\"}.", "missing_header"},
	{"The right value is {name: 'b'}.\nYou sent this: {\"name\":\"a\"}", "missing_header"},
	{"Draft:\n{\"name\":\"a\"}\nMy final answer is: {\"name\":\"b\"}", "outside the payload"},
	{"{\"name\":\"a\"}\nOn second thought: {\"name\":\"b\"} is right.", "outside the payload"},
	{"```json\n{\"name\":\"a\"}\n```\nMy final answer is: {\"name\":\"b\"}", "outside the payload"},

	// Thinking is never the answer
	{"<think>\n```gcf\nname=draft\n```\n", "the input ends inside <think>"},
	{"Well. <think>\n" + head + "name=draft\n", "the input ends inside <think>"},
	{"<think>\n{\"name\":\"draft\"}\n</think>\n", "before a payload starts"},
	{"<think>\n```gcf\nname=draft\n```\n</think>\nI cannot say.", "missing_header"},
	{"Here:\n" + head + "## rows [1]{id}\n</think>\nname=n\n", "missing_header"},

	// Data outside the fence
	{"```gcf\nname=a\n```\npair: [1,2]\n", "outside the payload"},
	{`{"name":"a"} {"name":"b"}`, "outside the payload"},
	{"[1] [2]\n[3]\n[4]\n", "a second payload"},
	{"```gcf\nname=a\n```\nOr rather:\n```\nname=b\n```\n", "line 5, column 1: a second payload"},
	{"```gcf\nname=a\n```\n```yaml\nname: b\n```\n", "a second payload"},
	{"```\nname=a\n```\n```gcf\nname=b\n```\n", "a second payload"},
	{"```gcf\nname=a\n```\n```json\n{\"name\":\"b\"}\n```\n", "a second payload"},
	{"```gcf\nname=a\n```\nok=true\n", "line 4, column 1: this line looks like data"},
	{"```gcf\nname=a\n```\n`ok = true`\n", "outside the payload"},
	{"```gcf\n## rows {id,size-kb}\na|1\n```\nb|2\n", "outside the payload"},
	{"Sure.\nok=true\n```gcf\nname=a\n```\n", "outside the payload"},
	{"```gcf\nname=run this:\n```\nmake\n```\nok=true\n```\n", "a second payload"},
	{"```gcf\nname=appr", "before its fence is closed"},

	// Lines that are no rows
	{head + "## rows [2]{id}\n  a\n  name=reject\n", "no count shows"},
	{head + "## rows [2]{id}\na\nname=reject\n", "line 4, column 1: rows[1]: no count shows"},
	{head + "## rows [3]{id}\na\nname=reject\ntags[1]: x\n", "no count shows"},
	{head + "## rows [2]{id}\na\n\nThanks\n", "no count shows"},
	{head + "## rows [?]{id}\na\nname=reject\n", "no count shows"},
	{head + "## rows [2]{id,tags}\na|-\nname=x|-\n", "no count shows"},
	{head + "## rows {id,tags}\na|-\nname=x|-\n", "no count shows"},
	{head + "## extra [2]{a,b}\n---|---\n1|2\n", "a table in Markdown"},
	{head + "## extra {a,b}\n:-- | --:\n1|2\n", "a table in Markdown"},
	{head + "## extra {a,b}\na|b\n1|2\n", "a table in Markdown"},

	// Syntax or text
	{head + "tags[2]: ['a','b']\n", "line 2, column 5: tags: nothing shows whether the brackets"},
	{head + "tags[2]: [a,b]\n", "nothing shows whether the brackets"},
	{head + "tags[2]: 'a','b'\n", "may not be a list"},
	{head + "tags[]: ('a', 'b')\n", "may not be a list"},
	{head + "extra[2]: [80,443]\n", "nothing shows whether the brackets"},
	{head + "extra={\"path\":\"a.go\"}\n", "nothing shows whether the brackets"},
	{head + "note=None\n", "None could be null or a string"},
	{head + "names=n\n", "unknown_field"},
	{head + "name=a\nNAME=b\n", "given twice"},

	// Lines in the wrong place
	{head + "## rows {id,rows}\n@0 a|^\n.rows {id,tags}\nb|-\n", "the rows of a table below a row are not indented"},
	{head + "## rows {id,rows}\na|^\n## rows {id,tags}\nb|-\n", "the rows of a table below a row are not indented"},
	{head + "## env\nOK=true\n", "the members of ## env are not indented"},
	{"GCF profile=generic name=n\nok=true\n", "the member name stands in the header line"},
	{"GCF profile=generic Name=n\n", "the member name stands in the header line"},
	{"GCF profile=generic key=k name=n\n", "the member name stands in the header line"},
	{head + "## rows {id,size-kb}\na|1\n# of a|b|3\n", "no count shows"},
	{head + "## rows {id,size-kb}\na|1\n  # of users|3\n", "no count shows"},

	// Lists that are not whole
	{head + "tags[]: a, b, …3\n", "may not be a list"},
	{head + "tags[]: 5\" nail, ...\n", "may not be a list"},
	{head + "tags[]: a,b,\n", "may not be a list"},
	{head + "tags[]: a, b, ... 3 more\n", "may not be a list"},
	{head + "tags=[a, b /* and more */]\n", "invalid_json"},
	{head + "## rows {id}\na\n... 3 more\n", "no count shows"},
	{head + "## rows {id}\na\n…\n", "no count shows"},

	// What to write instead
	{head + "name: Pasta\n", "write key=value, with = for the colon"},
	{head + "## tags [2]\na\nb\n", `write the elements after a colon, as in "name[2]: a,b"`},
	{head + "## rows [1]{id,rows}\n@0 a|^\n.rows [1]{id}\nb\n", "indent each row by 4 spaces"},
	{head + "## rows [2]{id,tags}\na|-\n# b|-\nok=true\n", "quote"},
	{head + "when=~\n", "leave an absent member out"},
	{head + "owner>login=l\n", `indent the members below "## owner"`},
	{head + "## rows [1]{id|tags}\na|-\n", "put commas between the names"},
	{head + "count=\"3\"\n", "without quotes"},
}
