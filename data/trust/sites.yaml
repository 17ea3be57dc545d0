# Sites that have the same tier in every market. A name covers its subdomains, and the narrowest entry wins.
# No prefix earns a tier: any owner can make a docs or developer subdomain.

- tier: primary
  is: a scholarly publisher or archive
  sites: >
    arxiv.org biorxiv.org medrxiv.org nature.com science.org sciencedirect.com cell.com thelancet.com nejm.org bmj.com jamanetwork.com
    pnas.org plos.org elifesciences.org springer.com biomedcentral.com onlinelibrary.wiley.com tandfonline.com journals.sagepub.com
    academic.oup.com cambridge.org jstor.org acm.org ieee.org aclanthology.org proceedings.mlr.press jmlr.org neurips.cc vldb.org usenix.org
    aps.org acs.org rsc.org iop.org ams.org siam.org copernicus.org royalsocietypublishing.org annualreviews.org europepmc.org
    cochranelibrary.com nber.org hal.science scielo.org scielo.br

- tier: primary
  is: a standards body
  sites: >
    w3.org whatwg.org ietf.org rfc-editor.org iana.org icann.org iso.org iec.ch unicode.org ogc.org opengeospatial.org epsg.org
    ecma-international.org oasis-open.org etsi.org schema.org

- tier: primary
  is: a project's or a vendor's own documentation
  sites: >
    python.org go.dev golang.org rust-lang.org nodejs.org typescriptlang.org ruby-lang.org php.net r-project.org kotlinlang.org swift.org
    openjdk.org llvm.org gnu.org kernel.org debian.org apache.org kubernetes.io postgresql.org sqlite.org duckdb.org postgis.net gdal.org
    proj.org qgis.org djangoproject.com react.dev numpy.org scipy.org pandas.pydata.org scikit-learn.org pytorch.org tensorflow.org nginx.org
    redis.io git-scm.com developer.mozilla.org developers.google.com cloud.google.com developer.android.com developer.chrome.com
    developer.apple.com learn.microsoft.com docs.microsoft.com docs.aws.amazon.com docs.oracle.com docs.github.com docs.gitlab.com
    docs.docker.com docs.stripe.com developers.cloudflare.com developer.hashicorp.com docs.nvidia.com docs.mapbox.com developers.arcgis.com
    doc.arcgis.com docs.overturemaps.org platform.openai.com developers.openai.com docs.anthropic.com docs.claude.com

- tier: reputable
  is: an edited reference
  sites: >
    wikipedia.org wikidata.org wikivoyage.org wiktionary.org commons.wikimedia.org britannica.com openstreetmap.org osm.org
    wiki.openstreetmap.org geonames.org overturemaps.org naturalearthdata.com ourworldindata.org skyscrapercenter.com ctbuh.org
    structurae.net semanticscholar.org dblp.org doi.org

- tier: reputable
  is: a moderated site of questions and answers
  sites: stackexchange.com stackoverflow.com serverfault.com superuser.com askubuntu.com mathoverflow.net

- tier: reputable
  is: an international news agency or outlet
  sites: >
    reuters.com apnews.com afp.com dpa.com efe.com bloomberg.com bbc.com bbc.co.uk ft.com economist.com wsj.com nytimes.com
    washingtonpost.com theguardian.com aljazeera.com dw.com france24.com cnn.com npr.org asia.nikkei.com

- tier: unknown
  is: a commercial site with an academic name
  sites: academia.edu

- tier: unknown
  is: a wire that prints what its customers send
  sites: >
    prnewswire.com businesswire.com globenewswire.com einpresswire.com openpr.com prweb.com prlog.org newswire.ca presseportal.de
    zawya.com/en/press-release apnews.com/press-release bloomberg.com/press-releases reuters.com/press-releases markets.ft.com/data/announce

- tier: low
  is: "on the deny list: mass-produced or copied pages"
  sites: >
    gpt0x.com ehow.com answers.com ezinearticles.com articlesbase.com articlebiz.com articlecity.com sooperarticles.com everipedia.org
    alchetron.com wikibin.org famousbirthdays.com

- tier: low
  is: "on the deny list: satire"
  sites: >
    theonion.com clickhole.com babylonbee.com thebeaverton.com thedailymash.co.uk newsthump.com waterfordwhispersnews.com der-postillon.com
    legorafi.fr nordpresse.be elmundotoday.com lercio.it speld.nl betootaadvocate.com panarabiaenquirer.com alhudood.net fakingnews.com
    worldnewsdailyreport.com uncyclopedia.com
