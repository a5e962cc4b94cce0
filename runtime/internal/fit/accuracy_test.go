package fit_test

import (
	"bytes"
	"encoding/json"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

var o200k = codec.NewO200kBase()

// tally collects estimates, each divided by the true count.
type tally struct{ likely, high []float64 }

// measure returns the true count of text and the estimate. It requires High to reach the count, also
// where a budget would cut the text.
func (r *tally) measure(t *testing.T, name string, text []byte) (actual, likely float64) {
	t.Helper()
	_, tokens, err := o200k.Encode(string(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range []int{500, 2000, 10_000, len(tokens)} {
		if n > len(tokens) {
			continue
		}
		high := fit.HighEstimate([]byte(strings.Join(tokens[:n], "")))
		if high < n {
			t.Errorf("%s: High is %d for the first %d tokens", name, high, n)
		}
		r.high = append(r.high, float64(high)/float64(n))
	}
	actual, likely = float64(len(tokens)), float64(gcf.EstimateTokens(text))
	r.likely = append(r.likely, likely/actual)
	return actual, likely
}

// require checks the largest error of Tokens and the median of High. Under -v and GCFGEN_LONG=true it logs the figures in docs/smaller.md.
func (r *tally) require(t *testing.T, largestError, medianHigh float64) {
	t.Helper()
	if len(r.likely) == 0 {
		t.Fatal("there are no texts")
	}
	slices.Sort(r.likely)
	slices.Sort(r.high)
	for name, ratios := range map[string][]float64{"Tokens": r.likely, "High": r.high} {
		t.Logf("%s: %.2f to %.2f times the count, median %.2f", name, ratios[0], slices.Max(ratios), ratios[len(ratios)/2])
	}
	if r.likely[0] < 1-largestError || slices.Max(r.likely) > 1+largestError || r.high[len(r.high)/2] > medianHigh {
		t.Errorf("want Tokens within %v of the count, and a median of at most %v for High", largestError, medianHigh)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestResponses(t *testing.T) {
	var all tally
	worst := 0.0
	for i, path := range must(filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))) {
		if i%testenv.Size(5, 1) != 0 {
			continue
		}
		var compact, indented bytes.Buffer
		data := must(os.ReadFile(path))
		if json.Compact(&compact, data) != nil || json.Indent(&indented, data, "", "  ") != nil {
			t.Fatal(path, "is not JSON")
		}
		compactActual, compactLikely := all.measure(t, path, compact.Bytes())
		indentedActual, indentedLikely := all.measure(t, path+", indented", indented.Bytes())
		for name, layout := range map[string]gcf.Option{"canonical": gcf.Canonical(), "compact": gcf.Compact(), "dense": gcf.Dense(), "references": gcf.References()} {
			actual, likely := all.measure(t, path+", "+name, must(gcf.FromJSON(data, layout)))
			for _, asJSON := range [][2]float64{{compactActual, compactLikely}, {indentedActual, indentedLikely}} {
				if likely >= asJSON[1] {
					continue
				}
				loss := actual/asJSON[0] - 1
				worst = max(worst, loss)
				if loss > 0.03 {
					t.Errorf("%s: the estimate prefers %s, which costs %.1f%% more than JSON", path, name, 100*loss)
				}
			}
		}
	}
	t.Logf("choosing by the estimate costs at most %.1f%% more than JSON", 100*worst)
	all.require(t, 0.12, 1.8)
}

func TestCodeAndProse(t *testing.T) {
	var all tally
	for _, name := range []string{"doc/go_mem.html", "src/fmt/doc.go", "src/net/url/url.go", "src/testdata/Isaac.Newton-Opticks.txt"} {
		text, err := os.ReadFile(filepath.Join(build.Default.GOROOT, name))
		if err == nil { // some distributions leave out docs and test data
			all.measure(t, name, text[:min(len(text), 50_000)])
			t.Logf("%s: High is %.2f times the count", name, all.high[len(all.high)-1])
		}
	}
	all.require(t, 0.12, 2)
}

// Single sentences leave the errors no room to cancel.
func TestSentencesInOtherLanguages(t *testing.T) {
	var all tally
	for _, text := range []string{
		"Die Bestellung wurde gestern verschickt und sollte spätestens am Freitag bei Ihnen eintreffen.",
		"Zamówienie zostało wysłane wczoraj i powinno dotrzeć do Państwa najpóźniej w piątek.",
		"Заказ был отправлен вчера и должен прибыть к вам не позднее пятницы.",
		"Η παραγγελία στάλθηκε χθες και θα πρέπει να φτάσει το αργότερο την Παρασκευή.",
		"تم إرسال الطلب أمس ومن المتوقع أن يصل إليك يوم الجمعة على أبعد تقدير.",
		"ऑर्डर कल भेज दिया गया था और शुक्रवार तक आपके पास पहुँच जाना चाहिए।",
		"订单已于昨天发出，最迟将在星期五送到您的手中。",
		"ご注文の商品は昨日発送され、遅くとも金曜日までに届く予定です。",
		"주문하신 상품은 어제 발송되었으며 늦어도 금요일까지 도착할 예정입니다.",
	} {
		all.measure(t, text, []byte(text))
		t.Logf("%.12s: High is %.2f times the count", text, all.high[len(all.high)-1])
	}
	all.require(t, 0.6, 3.2)
}
