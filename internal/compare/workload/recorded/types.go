package recorded

import (
	"time"

	"github.com/google/go-github/v93/github"
	corev1 "k8s.io/api/core/v1"
)

// Issues is what GitHub's client returns for a repository's issues.
type Issues []*github.Issue

// Pulls is what it returns for a repository's pull requests.
type Pulls []*github.PullRequest

// Repositories is what it returns for a search.
type Repositories github.RepositoriesSearchResult

// Notifications is what it returns for a user's inbox.
type Notifications []*github.Notification

// Pods is what Kubernetes's client returns for a cluster's pods.
type Pods corev1.PodList

// Nodes is what it returns for a cluster's nodes.
type Nodes corev1.NodeList

// Plain is for [workload.Plain].
func (p *Pods) Plain() any { return (*corev1.PodList)(p) }

// Plain is for [workload.Plain].
func (n *Nodes) Plain() any { return (*corev1.NodeList)(n) }

// A Catalog is a concert hall's programme, which many JSON libraries are timed on.
type Catalog struct {
	AreaNames                map[string]string `json:"areaNames"`
	AudienceSubCategoryNames map[string]string `json:"audienceSubCategoryNames"`
	BlockNames               map[string]string `json:"blockNames"`
	Events                   map[string]struct {
		Description *string `json:"description"`
		ID          int64   `json:"id"`
		Logo        *string `json:"logo"`
		Name        string  `json:"name"`
		SubTopicIDs []int64 `json:"subTopicIds"`
		SubjectCode *string `json:"subjectCode"`
		Subtitle    *string `json:"subtitle"`
		TopicIDs    []int64 `json:"topicIds"`
	} `json:"events"`
	Performances      []Performance      `json:"performances"`
	SeatCategoryNames map[string]string  `json:"seatCategoryNames"`
	SubTopicNames     map[string]string  `json:"subTopicNames"`
	SubjectNames      map[string]string  `json:"subjectNames"`
	TopicNames        map[string]string  `json:"topicNames"`
	TopicSubTopics    map[string][]int64 `json:"topicSubTopics"`
	VenueNames        map[string]string  `json:"venueNames"`
}

// A Performance is a date of a Catalog's event.
type Performance struct {
	EventID int64   `json:"eventId"`
	ID      int64   `json:"id"`
	Logo    *string `json:"logo"`
	Name    *string `json:"name"`
	Prices  []struct {
		Amount                int64 `json:"amount"`
		AudienceSubCategoryID int64 `json:"audienceSubCategoryId"`
		SeatCategoryID        int64 `json:"seatCategoryId"`
	} `json:"prices"`
	SeatCategories []struct {
		Areas []struct {
			AreaID   int64   `json:"areaId"`
			BlockIDs []int64 `json:"blockIds"`
		} `json:"areas"`
		SeatCategoryID int64 `json:"seatCategoryId"`
	} `json:"seatCategories"`
	SeatMapImage *string `json:"seatMapImage"`
	Start        int64   `json:"start"`
	VenueCode    string  `json:"venueCode"`
}

// Earthquakes is a GeoJSON feed of the US Geological Survey.
type Earthquakes struct {
	Type     string `json:"type"`
	Metadata struct {
		Generated int64  `json:"generated"`
		URL       string `json:"url"`
		Title     string `json:"title"`
		Status    int    `json:"status"`
		API       string `json:"api"`
		Count     int    `json:"count"`
	} `json:"metadata"`
	Features []struct {
		Type       string     `json:"type"`
		Properties Earthquake `json:"properties"`
		Geometry   struct {
			Type        string    `json:"type"`
			Coordinates []float64 `json:"coordinates"`
		} `json:"geometry"`
		ID string `json:"id"`
	} `json:"features"`
	Box []float64 `json:"bbox"`
}

// An Earthquake is what the feed says of one event.
type Earthquake struct {
	Mag     float64  `json:"mag"`
	Place   string   `json:"place"`
	Time    int64    `json:"time"`
	Updated int64    `json:"updated"`
	TZ      int      `json:"tz"`
	URL     string   `json:"url"`
	Detail  string   `json:"detail"`
	Felt    *int     `json:"felt"`
	CDI     *float64 `json:"cdi"`
	MMI     *float64 `json:"mmi"`
	Alert   *string  `json:"alert"`
	Status  string   `json:"status"`
	Tsunami int      `json:"tsunami"`
	Sig     int      `json:"sig"`
	Net     string   `json:"net"`
	Code    string   `json:"code"`
	IDs     string   `json:"ids"`
	Sources string   `json:"sources"`
	Types   string   `json:"types"`
	NST     *int     `json:"nst"`
	DMin    *float64 `json:"dmin"`
	RMS     float64  `json:"rms"`
	Gap     *float64 `json:"gap"`
	MagType string   `json:"magType"`
	Type    string   `json:"type"`
	Title   string   `json:"title"`
}

// Incidents is the history that Slack's status API returns.
type Incidents []struct {
	ID       int64     `json:"id"`
	Created  time.Time `json:"date_created"`
	Updated  time.Time `json:"date_updated"`
	Title    string    `json:"title"`
	Type     string    `json:"type"`
	Status   string    `json:"status"`
	URL      string    `json:"url"`
	Services []string  `json:"services"`
	Notes    []struct {
		Created time.Time `json:"date_created"`
		Body    string    `json:"body"`
	} `json:"notes"`
}
