package kozyr

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	seatsKeptInMemory = 10_000
	keptInFolderFor   = 90 * 24 * time.Hour
	storedSuffix      = ".kozyr"
)

// A deviceStore holds named values for each seat. A value is written once and never changed, so
// that two processes can share a folder.
type deviceStore interface {
	// get gives nil if there is no such value.
	get(seat, name string) ([]byte, error)
	// keepFirst gives the value that stands, which may be an earlier one.
	keepFirst(seat, name string, value []byte) ([]byte, error)
}

func openDeviceStore(folder string) (deviceStore, error) {
	if folder == "" {
		return &memoryStore{seats: map[string]map[string][]byte{}}, nil
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(folder)
	for _, file := range files {
		info, err := file.Info()
		if err == nil && filepath.Ext(file.Name()) == storedSuffix && time.Since(info.ModTime()) > keptInFolderFor {
			os.Remove(filepath.Join(folder, file.Name())) // Another process may have been quicker.
		}
	}
	return folderStore(folder), err
}

type memoryStore struct {
	mu          sync.Mutex
	seats       map[string]map[string][]byte
	oldestFirst []string
}

func (s *memoryStore) get(seat, name string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seats[seat][name], nil
}

func (s *memoryStore) keepFirst(seat, name string, value []byte) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seats[seat] == nil {
		s.seats[seat], s.oldestFirst = map[string][]byte{}, append(s.oldestFirst, seat)
	}
	if len(s.oldestFirst) > seatsKeptInMemory {
		delete(s.seats, s.oldestFirst[0])
		s.oldestFirst = s.oldestFirst[1:]
	}
	if s.seats[seat][name] == nil {
		s.seats[seat][name] = value
	}
	return s.seats[seat][name], nil
}

type folderStore string

func (s folderStore) path(seat, name string) string {
	return filepath.Join(string(s), seat+"."+name+storedSuffix)
}

func (s folderStore) get(seat, name string) ([]byte, error) {
	value, err := os.ReadFile(s.path(seat, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return value, err
}

func (s folderStore) keepFirst(seat, name string, value []byte) ([]byte, error) {
	draft, err := os.CreateTemp(string(s), "draft-*"+storedSuffix) // Only its owner may read it.
	if err != nil {
		return nil, err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(value)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return nil, err
	}
	// Unlike a rename, a link never replaces a file.
	if err := os.Link(draft.Name(), s.path(seat, name)); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return os.ReadFile(s.path(seat, name))
}
