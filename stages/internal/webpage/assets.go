package webpage

import "embed"

// SearchScript is the path of the script behind the header's search box. The stage that writes the index writes it too.
const SearchScript = "assets/search.js"

// Assets holds the frame's style sheet and icon, under their paths in the site. The site stage writes them.
//
//go:embed assets
var Assets embed.FS
