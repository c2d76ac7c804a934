package pay

import (
	"encoding/json"
	"errors"
	"fmt"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aidr/aidr/internal/ledger"
)

// Format is the version of mandates, receipts and the ledger's payment records.
const Format = 1

// The types of signed document, which are also the purposes of their signatures.
const (
	TypeMandate = "mandate"
	TypeReceipt = "receipt"
)

// ErrForged means that a document is well formed, but not what the key's owner signed.
var ErrForged = errors.New("the signature does not hold")

// Verify checks a receipt or a mandate, given as JSON, and returns its type. The
// signature covers the RFC 8785 form of every other member, so spacing and order
// may change, and nothing else may.
func Verify(document []byte, key ledger.PublicKey) (documentType string, err error) {
	var seal struct {
		Format    int    `json:"format"`
		Type      string `json:"type"`
		KeyID     string `json:"key_id"`
		Signature string `json:"signature"`
	}
	message, err := canonical(document)
	if err == nil {
		err = jsonv2.Unmarshal(document, &seal)
	}
	switch {
	case err != nil:
		return "", errors.New("it is not one JSON object with distinct, well-typed keys")
	case seal.Type != TypeMandate && seal.Type != TypeReceipt:
		return "", errors.New("it is not an aidr receipt or mandate")
	case seal.Format > Format:
		return seal.Type, fmt.Errorf("it has format %d, from a newer aidr; upgrade this one", seal.Format)
	case seal.KeyID != key.ID():
		return seal.Type, fmt.Errorf("%w: it names key %q, and this is key %s", ErrForged, seal.KeyID, key.ID())
	case !key.Verify(seal.Type, message, seal.Signature):
		return seal.Type, fmt.Errorf("%w: the %s was changed after it was signed", ErrForged, seal.Type)
	}
	return seal.Type, nil
}

func sign(s ledger.Signer, documentType string, document any) (string, error) {
	data, err := json.Marshal(document)
	if err == nil {
		data, err = canonical(data)
	}
	if err != nil {
		return "", fmt.Errorf("sign a %s: %w", documentType, err)
	}
	return s.Sign(documentType, data), nil
}

func canonical(document []byte) ([]byte, error) {
	var members map[string]jsontext.Value
	if err := jsonv2.Unmarshal(document, &members); err != nil {
		return nil, err
	}
	delete(members, "signature")
	data, err := jsonv2.Marshal(members)
	if err != nil {
		return nil, err
	}
	value := jsontext.Value(data)
	err = value.Canonicalize()
	return value, err
}
