// Package money reads and writes exact amounts. It never guesses: the text that it
// reads is also read by a payment rail, and the two must not differ.
package money

import (
	"fmt"
	"strconv"
	"strings"
)

// Amount is a count of a currency's minor unit, such as cents.
type Amount int64

// maxDigits leaves room to add a few amounts without overflow.
const maxDigits = 18

// Currency is an upper-case ISO 4217 code, or one of a few tokens.
type Currency string

// codes lists the currencies by the decimal places of their minor unit.
var codes = [...]string{
	0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
	2: "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CNH CNY " +
		"COP CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR " +
		"IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD " +
		"NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC " +
		"SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VED VES WST XCD XCG YER ZAR ZMW ZWG",
	3: "BHD IQD JOD KWD LYD OMR TND",
	4: "CLF UYW",
	6: "EURC USDC USDT",
	8: "BTC",
}

// ParseCurrency reads a currency code in any case.
func ParseCurrency(code string) (Currency, error) {
	c := Currency(strings.ToUpper(strings.TrimSpace(code)))
	if _, known := c.places(); !known {
		return "", fmt.Errorf("%q is not a known currency; use an ISO 4217 code, such as USD, EUR or CNY", code)
	}
	return c, nil
}

func (c Currency) places() (n int, known bool) {
	for n, list := range codes {
		for code := range strings.FieldsSeq(list) {
			if code == string(c) {
				return n, true
			}
		}
	}
	return 0, false
}

// Parse reads a positive, plain decimal such as 49 or 49.99.
func (c Currency) Parse(text string) (Amount, error) {
	places, _ := c.places()
	whole, fraction, err := split(text)
	if err != nil {
		return 0, err
	}
	if len(fraction) > places {
		if strings.Trim(fraction[places:], "0") != "" {
			return 0, fmt.Errorf("%q is finer than %s allows (%s)", text, c, c.Format(1))
		}
		if len(fraction) == 3 && len(whole) <= 3 && whole != "0" {
			return 0, fmt.Errorf("%q is unclear, since its point could mark thousands", text)
		}
		fraction = fraction[:places]
	}
	return count(text, whole+fraction+strings.Repeat("0", places-len(fraction)))
}

// ParseMinor reads a positive whole number of minor units.
func ParseMinor(text string) (Amount, error) {
	whole, fraction, err := split(text)
	if err != nil {
		return 0, err
	}
	if fraction != "" {
		return 0, fmt.Errorf("%q is not a whole number of minor units", text)
	}
	return count(text, whole)
}

// Format writes a with all of the currency's decimal places, and no code.
func (c Currency) Format(a Amount) string {
	places, _ := c.places()
	digits := fmt.Sprintf("%0*d", places+1, a)
	if places == 0 {
		return digits
	}
	return digits[:len(digits)-places] + "." + digits[len(digits)-places:]
}

// Show writes a for people, with its code.
func (c Currency) Show(a Amount) string { return c.Format(a) + " " + string(c) }

func split(text string) (whole, fraction string, err error) {
	number, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	whole, fraction, pointed := strings.Cut(number, ".")
	switch {
	case number == "" && !negative:
		return "", "", fmt.Errorf("%q is empty", text)
	case !isDigits(whole) || (pointed && !isDigits(fraction)) || (len(whole) > 1 && whole[0] == '0'):
		return "", "", fmt.Errorf("%q is unclear; write plain digits, such as 1250 or 49.99, with no symbol or separator", text)
	case negative:
		return "", "", fmt.Errorf("%q is negative", text)
	}
	return whole, fraction, nil
}

func count(text, digits string) (Amount, error) {
	switch digits = strings.TrimLeft(digits, "0"); {
	case digits == "":
		return 0, fmt.Errorf("%q is zero", text)
	case len(digits) > maxDigits:
		return 0, fmt.Errorf("%q is too large", text)
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	return Amount(n), err
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
