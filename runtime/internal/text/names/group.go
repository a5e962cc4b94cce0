package names

// The names of a graph's groups (spec 6a). A distance beyond the NearGroups is named by
// DistancePrefix and its number.
const (
	EdgesGroup     = "edges"
	DistancePrefix = "distance_"
)

// NearGroups names the distances from 0 on.
var NearGroups = []string{"targets", "related", "extended"}
