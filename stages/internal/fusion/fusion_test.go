package fusion

import "testing"

func TestAgreementOutranksOneFirstPlace(t *testing.T) {
	fused := Fuse([]string{"keyword", "both"}, []string{"meaning", "both"})
	if len(fused) != 3 || fused[0] != (Ranked[string]{"both", 2.0 / 62}) || fused[1] != (Ranked[string]{"keyword", Best}) {
		t.Errorf("got %v", fused)
	}
}
