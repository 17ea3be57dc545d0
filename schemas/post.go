package schemas

// ArticlePost is an article as its editor approved it: all that `push wordpress` may send of it.
type ArticlePost struct {
	Title string `json:"title"`
	Slug  string `json:"slug"`
	// Markdown is the body, without the front matter and the title.
	Markdown    string   `json:"markdown"`
	SEOTitle    string   `json:"seo_title"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	// Categories are by name. With none, the site chooses.
	Categories []string `json:"categories,omitempty"`
	// Images are those of the body, each once, in order.
	Images []PostImage `json:"images,omitempty"`
}

// PostImage is an image of an ArticlePost.
type PostImage struct {
	// Source is the image's path or address, as the Markdown has it.
	Source string `json:"source"`
	// SHA256 names its bytes in the evidence store. It is empty for an image on the web, which is linked where it lies.
	SHA256    string `json:"sha256,omitempty"`
	MediaType string `json:"media_type,omitempty"`
	Alt       string `json:"alt"`
	Caption   string `json:"caption,omitempty"`
}
