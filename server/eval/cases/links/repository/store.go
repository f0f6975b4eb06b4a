package links

import "sync"

type Store struct {
	mu      sync.Mutex
	targets map[string]string
}

func (s *Store) Save(code, target string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.targets[code] = target
}

func (s *Store) Lookup(code string) (string, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	target, ok := s.targets[code]
	return target, ok
}
