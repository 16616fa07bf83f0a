package kozyr

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

func TestAStoredValueIsWrittenOnce(t *testing.T) {
	for _, folder := range []string{"", t.TempDir()} {
		store := must(openDeviceStore(folder))
		must(store.keepFirst("seat", "lock", []byte("first")))
		if kept := must(store.keepFirst("seat", "lock", []byte("second"))); string(kept) != "first" {
			t.Errorf("%T kept %q", store, kept)
		}
	}
}

func TestMemoryForgetsTheOldestSeat(t *testing.T) {
	store := must(openDeviceStore(""))
	for seat := range seatsKeptInMemory + 1 {
		must(store.keepFirst(strconv.Itoa(seat), "lock", []byte("kept")))
	}
	if must(store.get("0", "lock")) != nil || must(store.get("1", "lock")) == nil {
		t.Error("it did not forget just the first")
	}
}

func TestAFolderIsPrivateAndLosesOnlyItsOwnOldFiles(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "device")
	store, foreign := must(openDeviceStore(folder)).(folderStore), filepath.Join(folder, "notes")
	must(0, os.WriteFile(foreign, nil, 0o600))
	must(store.keepFirst("old", "lock", []byte("kept")))
	must(store.keepFirst("young", "lock", []byte("kept")))
	for path, days := range map[string]int{foreign: 91, store.path("old", "lock"): 91, store.path("young", "lock"): 89} {
		must(0, os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -days)))
	}

	must(openDeviceStore(folder))

	if left := must(os.ReadDir(folder)); len(left) != 2 {
		t.Errorf("it left %v", left)
	}
	for _, path := range []string{folder, foreign, store.path("young", "lock")} {
		if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, mode)
		}
	}
}
