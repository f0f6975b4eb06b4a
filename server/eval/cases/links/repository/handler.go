package links

import "net/http"

func (s *Store) Follow(w http.ResponseWriter, r *http.Request) {
	target, ok := s.Lookup(r.URL.Path[1:])
	if !ok {
		http.NotFound(w, r)
		return
	}
	http.Redirect(w, r, target, http.StatusFound)
}
