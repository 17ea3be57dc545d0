# Where anyone can publish. These rules come before any promotion, and leave a page unknown: neutral, not low.
# All lists but `sites` and `wikis` hold patterns, in which * stands for any text.

sites: >
  docs.google.com drive.google.com sites.google.com groups.google.com script.google.com colab.research.google.com forms.gle
  googleusercontent.com storage.googleapis.com storage.cloud.google.com translate.goog docs.qq.com docs.zoho.com docs.yandex.ru
  onedrive.live.com 1drv.ms sharepoint.com sway.cloud.microsoft forms.office.com dropbox.com box.com notion.so notion.site coda.io
  airtable.com hackmd.io telegra.ph pastebin.com scribd.com slideshare.net issuu.com calameo.com yumpu.com canva.site feishu.cn yuque.com
  github.com github.io githubusercontent.com gitlab.com gitlab.io bitbucket.org codeberg.org sourceforge.net readthedocs.io gitbook.io
  kaggle.com pkg.go.dev go.dev/play play.golang.org play.rust-lang.org
  netlify.app vercel.app pages.dev workers.dev web.app firebaseapp.com herokuapp.com amazonaws.com azurewebsites.net neocities.org
  medium.com substack.com wordpress.com blogspot.com blogger.com tumblr.com livejournal.com wixsite.com weebly.com webflow.io ghost.io
  over-blog.com jimdofree.com hatenablog.com ameblo.jp note.com tistory.com blog.naver.com csdn.net zhihu.com dev.to hubpages.com
  facebook.com instagram.com threads.net x.com twitter.com bsky.app linkedin.com tiktok.com youtube.com youtu.be vimeo.com pinterest.com
  flickr.com reddit.com quora.com news.ycombinator.com t.me vk.com weibo.com nextdoor.com linktr.ee change.org
  fandom.com wikimapia.org skyscrapercity.com tripadvisor.com yelp.com foursquare.com craigslist.org
  researchgate.net ssrn.com zenodo.org figshare.com osf.io vixra.org doi.org/10.5281 doi.org/10.13140 doi.org/10.6084
  archive.org archive.today archive.ph webarchive.nationalarchives.gov.uk webarchive.loc.gov bit.ly t.co tinyurl.com
  openstreetmap.org/note openstreetmap.org/changeset openstreetmap.org/traces osm.org/note osm.org/changeset umap.openstreetmap.fr
  help.openstreetmap.org w3.org/community ietf.org/archive/id datatracker.ietf.org/submit learn.microsoft.com/en-us/answers
  learn.microsoft.com/answers scratch.mit.edu dataverse.harvard.edu fcc.gov/ecfs sec.gov/comments downloads.regulations.gov
  futurium.ec.europa.eu citizens-initiative.europa.eu participer.ge.ch decide.madrid.es decider.paris.fr mein.berlin.de

# The rest mark the open parts of a site that is otherwise trusted.

# Any label of the host below the listed name.
labels: petition petitions epetition* e-petition* petitionen peticiones petice petycje *ezproxy* *libproxy*

# The same, except the institution's own name: community.gov.xx may be a ministry.
subdomains: >
  people user users userpage* userweb* personal personales perso pessoal homepage homepages members mypage mypages myweb webspace
  blogs blogg wordpress forum forums foro foros community communities discuss discussion discussions discourse answers ask talk chat
  comment comments ideas lists list listserv listes mail mailman mailarchive mail-archives lore groups sympa
  wiki wikis cwiki confluence paste pastebin gist pad etherpad sandbox git gitlab bugs bugzilla bz issues jira
  upload uploads userfiles usercontent

# The first segment of the path, or the second after a language code.
folders: >
  user users u profile members diary comment comments forum forums foro discuss discussion discussions petition petitions petitionen
  e-petition* epetition* guestbook classifieds sponsored sponsored-content partner-content paid-content paidpost brandstudio brand-studio advertorial

# Any segment of the path, or a wiki's `title` parameter.
segments: >
  ~* @* user:* user?talk:* talk:* *_talk:* draft:* benutzer:* utilisateur:* usuario:* utente:* pipermail hypermail hyperkitty mailman
  public-comments user-uploads have-your-say viewtopic.php showthread.php

# On a university's site only.
academic:
  subdomains: student students alumni homes sites pages blog scholar www-personal proxy
  folders: homes homepages personal

# Wikis on which every title with a namespace is outside the articles.
wikis: wikipedia.org wikivoyage.org wiktionary.org

# Query parameters by which a site redirects to, or shows, another's page.
redirects: url u uri link target to goto dest destination redirect redirect_url redirect_uri redirecturl splash
