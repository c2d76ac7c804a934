package guard

import (
	"os"
	"strconv"
	"strings"

	"github.com/aidr/aidr/schema"
)

func startTime(pid int) string {
	const startField = 19 // counted from the field after the program's name
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= startField {
		return "0"
	}
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // the time counts from boot
	return schema.Digest(string(boot), fields[startField])[:8]
}
