// Command conformance is this library's player in the conformance suite. It plays at random, and
// prints each version that it sees.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	kozyr "kozyr/client"
)

func main() {
	if err := play(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func setting(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatalf("Set %s.", name)
	}
	return value
}

func play(ctx context.Context) error {
	options := kozyr.Options{Token: setting("KOZYR_TOKEN"), Session: os.Getenv("KOZYR_SESSION") != ""}
	client, err := kozyr.New(setting("KOZYR_SERVER"), options)
	if err != nil {
		return err
	}
	defer client.Close()
	table, err := client.Join(ctx, setting("KOZYR_MATCH"))
	if err != nil {
		return err
	}
	var played uint32
	for update, err := range table.Watch(ctx, kozyr.After(0)) {
		if err != nil {
			return err
		}
		fmt.Printf("{\"version\": %d, \"hash\": \"%x\"}\n", update.Version, update.Hash)
		if update.Version < played || !kozyr.IsMyTurn(update) {
			continue
		}
		moves := kozyr.LegalMoves(update.Legal)
		played, err = table.Play(ctx, moves[rand.N(len(moves))], update.Version)
		if err != nil && !errors.Is(err, kozyr.ErrLostRace) {
			return err
		}
	}
	return nil
}
