package names

// A large index is not in the processor's caches. Taken one at a time, each name would wait for
// memory several times; here each step is a short loop over a batch, whose waits overlap.
// Encoding 50,000 symbols takes over 50% longer without batches, and 15% longer without their prefetching.

// Batch is the most names that AddBatch and FindBatch take.
const Batch = 64

// AddBatch adds names up to the first one that is not new, and returns how many that were.
func (x *Index) AddBatch(names []string) int {
	x.reserveSlots(len(x.names) + len(names))
	var hashes [Batch]uint64
	x.hashAll(&hashes, names)
	for i, name := range names {
		s := x.slot(name, hashes[i])
		if s.next != 0 {
			return i
		}
		x.names = append(x.names, name)
		*s = slot{tagOf(hashes[i]), uint32(len(x.names))}
	}
	return len(names)
}

// FindBatch sets numbers[i] to Find(names[i]).
func (x *Index) FindBatch(numbers []int32, names []string) {
	x.reserveSlots(len(x.names))
	var hashes [Batch]uint64
	x.hashAll(&hashes, names)
	mask := uint64(len(x.slots) - 1)
	for i, h := range hashes[:len(names)] {
		tag := tagOf(h)
		for x.slots[h&mask].tag != tag && x.slots[h&mask].next != 0 {
			h++
		}
		numbers[i] = int32(x.slots[h&mask].next) - 1
	}
	if len(x.slots) > cachedSlots {
		x.prefetchNames(numbers[:len(names)])
	}
	for i, name := range names {
		if n := numbers[i]; n >= 0 && x.names[n] != name {
			numbers[i] = int32(x.Find(name))
		}
	}
}

func (x *Index) hashAll(hashes *[Batch]uint64, names []string) {
	for i, name := range names {
		hashes[i] = hash(name)
	}
	if len(x.slots) > cachedSlots {
		x.prefetchSlots(hashes[:len(names)])
	}
}

// The results of these two only keep the compiler from dropping the loads.

//go:noinline
func (x *Index) prefetchSlots(hashes []uint64) (sum uint32) {
	for _, h := range hashes {
		sum += x.slots[h&uint64(len(x.slots)-1)].next
	}
	return sum
}

//go:noinline
func (x *Index) prefetchNames(numbers []int32) (sum byte) {
	for _, n := range numbers {
		if n >= 0 && x.names[n] != "" {
			sum += x.names[n][0] + x.names[n][len(x.names[n])-1]
		}
	}
	return sum
}
