package lenienttest

//go:generate go tool gcfgen -type=Config,Hosts,Matrix,Orders,People,Review,Todos

// These are the types of the replies in ../shared/model-written, each named as its file.
type (
	// Config has its sections' members at the margin.
	Config struct {
		Name     string            `json:"name"`
		Replicas int               `json:"replicas"`
		Env      map[string]string `json:"env"`
		Ports    []int             `json:"ports"`
		Probe    struct {
			Path   string `json:"path"`
			Period int    `json:"period"`
		} `json:"probe"`
	}
	// Hosts has a name without its quotes.
	Hosts struct {
		Hosts map[string]struct {
			CPU int  `json:"cpu"`
			Up  bool `json:"up"`
		} `json:"hosts"`
	}
	// Matrix has JSON arrays.
	Matrix struct {
		Labels []string    `json:"labels"`
		Rows   [][]float64 `json:"rows"`
	}
	// Orders has tables below rows.
	Orders struct {
		Orders []struct {
			ID       string `json:"id"`
			Customer struct {
				Name string `json:"name"`
				Zip  string `json:"zip"`
			} `json:"customer"`
			Items []struct {
				SKU string `json:"sku"`
				Qty int    `json:"qty"`
			} `json:"items"`
		} `json:"orders"`
	}
	// People is valid.
	People []struct {
		Name  string `json:"name"`
		Age   *int   `json:"age"`
		Email string `json:"email,omitempty"`
	}
	// Review has JSON arrays below rows.
	Review struct {
		Verdict  string `json:"verdict"`
		Summary  string `json:"summary"`
		Comments []struct {
			File string   `json:"file"`
			Line int      `json:"line"`
			Body string   `json:"body"`
			Tags []string `json:"tags"`
		} `json:"comments"`
	}
	// Todos is valid.
	Todos struct {
		Todos []struct {
			ID    int    `json:"id"`
			Title string `json:"title"`
			Done  bool   `json:"done"`
		} `json:"todos"`
	}
)
