# Government: the tier primary, in every market. A name covers its subdomains.

endings: >
  gov mil int europa.eu
  gc.ca gouv.qc.ca gov.ab.ca gov.bc.ca gov.mb.ca gov.nb.ca gov.nl.ca gov.ns.ca gov.nt.ca gov.nu.ca gov.on.ca gov.pe.ca gov.sk.ca gov.yk.ca
  admin.ch bund.de fgov.be public.lu etat.lu llv.li dep.no stat.no kommune.no herad.no nic.in lg.jp gov.scot gov.wales llyw.cymru
  nhs.uk police.uk mod.uk parliament.uk judiciary.uk fed.us nsn.us parliament.nz gouvernement.lu gov.krd gov.taipei
  govern.ad rks-gov.net 政府.香港 政务 รัฐบาล.ไทย упр.срб

# A label counts only under the country codes whose registries reserve it. go.it is a province, and anyone may buy under edu.pl.
countries:
  gov: >
    ac ae af ag ai al am ao ar as au aw az ba bb bd bf bh bi bj bm bn br bs bt bw by bz cd ck cl cm cn co cv cw cx cy cz dm do dz ec ee eg er
    et fj fk fo gd ge gg gh gi gl gm gn gr gu gw gy hk hr hu ie il im in iq ir it je jm jo kg kh ki km kn kp kw ky kz la lb lc lk lr ls lt
    lv ly ma md me mg mk ml mm mn mo mp mr ms mt mu mv mw my mz na ng np nl nr nu om pf pg ph pk pl pn pr ps pt pw py qa ro rs ru rw sa sb sc
    sd se sg sh si sk sl so sr ss st sx sy sz tc tj tl tm tn to tr tt tv tw ua ug uk uz vc ve vg vi vn vu ws ye za zm zw
  gob: ar bo cl cu do ec es gq gt hn mx ni pa pe pk sv ve
  gok: pk
  gop: pk
  gos: pk
  gouv: bj cd cg ci dj fr ga ht km mc ml nc ne sn td tg
  go: cr id jp ke kr th tz ug
  govt: lc nz
  gub: uy
  gv: ao at
  mil: >
    ae al ar az ba bd bo br by cl cn co cy do ec eg fj gh gt hn id in iq jo kg kr kz lv mv my mz ng ni no nz pe ph pl py qa ru rw sy tr tt tw
    tz ug uy ve ye za zm zw
  jus: br
  leg: br
  mp: br
  def: br
  bel: tr
  pol: tr
  tsk: tr
  muni: il
  idf: il
  desa: id
  mi: th

# Names that registries keep for local government, under their own geographic suffixes.
reserved: >
  state.??.us ci.*.??.us co.*.??.us town.*.??.us twp.*.??.us vil.*.??.us
  comune.*.it comune.*.??.it provincia.*.it regione.*.it cittametropolitana.*.it
  pref.???*.jp metro.tokyo.jp city.???*.jp city.*.???*.jp town.*.???*.jp vill.*.???*.jp
  ville.*.qc.ca city.*.??.ca town.*.??.ca

# Public bodies outside those endings, by country.
sites:
  world: >
    un.org unesco.org unhabitat.org unicef.org undp.org unep.org unhcr.org unctad.org unece.org fao.org ilo.org iaea.org wto.org imf.org
    worldbank.org oecd.org bis.org adb.org afdb.org iadb.org ebrd.com eib.org osce.org oas.org asean.org gcc-sg.org gccstat.org
  ae: >
    u.ae government.ae dubai.ae abudhabi.ae tamm.abudhabi sharjah.ae ajman.ae rak.ae uaq.ae fujairah.ae rta.ae wam.ae mediaoffice.ae
    mediaoffice.abudhabi digitaldubai.ae makani.ae centralbank.ae uaecabinet.ae bayanat.ae dari.ae difc.ae difc.com adgm.com dfsa.ae
    trakhees.ae pcfc.ae
  at: statistik.at oenb.at parlament.at
  au: csiro.au
  be: belgium.be vlaanderen.be wallonie.be be.brussels brussels.be bruxelles.be antwerpen.be stad.gent ngi.be nbb.be
  bg: government.bg nsi.bg sofia.bg
  ca: >
    canada.ca ontario.ca quebec.ca alberta.ca saskatchewan.ca manitoba.ca novascotia.ca gnb.ca princeedwardisland.ca yukon.ca parl.ca
    ourcommons.ca elections.ca bankofcanada.ca toronto.ca montreal.ca vancouver.ca ottawa.ca calgary.ca edmonton.ca winnipeg.ca halifax.ca
    mississauga.ca brampton.ca hamilton.ca surrey.ca victoria.ca saskatoon.ca regina.ca laval.ca gatineau.ca ttc.ca stm.info translink.ca
    metrolinx.com ltsa.ca bcassessment.ca mpac.ca
  ch: >
    ch.ch parlament.ch bger.ch snb.ch opendata.swiss ag.ch ai.ch ar.ch be.ch bl.ch bs.ch fr.ch ge.ch gl.ch gr.ch jura.ch lu.ch ne.ch nw.ch
    ow.ch sg.ch sh.ch so.ch sz.ch tg.ch ti.ch ur.ch vd.ch vs.ch zg.ch zh.ch baselland.ch stadt-zuerich.ch bern.ch geneve.ch lausanne.ch
  cl: ine.cl bcn.cl sii.cl bcentral.cl minvu.cl
  cz: vlada.cz czso.cz cuzk.cz praha.eu brno.cz cnb.cz
  de: >
    bundesregierung.de bundestag.de bundesrat.de bundesbank.de bundesanzeiger.de bundesfinanzministerium.de bundesnetzagentur.de
    auswaertiges-amt.de destatis.de govdata.de gesetze-im-internet.de handelsregister.de umweltbundesamt.de dwd.de rki.de geoportal.de
    baden-wuerttemberg.de bayern.de berlin.de brandenburg.de bremen.de hamburg.de hessen.de regierung-mv.de niedersachsen.de nrw.de land.nrw
    rlp.de saarland.de sachsen.de sachsen-anhalt.de schleswig-holstein.de thueringen.de muenchen.de stadt-koeln.de frankfurt.de stuttgart.de
    duesseldorf.de leipzig.de dortmund.de essen.de dresden.de hannover.de nuernberg.de bonn.de karlsruhe.de mannheim.de heidelberg.de
  dk: borger.dk dst.dk virk.dk ft.dk regeringen.dk retsinformation.dk dataforsyningen.dk kk.dk aarhus.dk
  ee: eesti.ee riik.ee valitsus.ee stat.ee maaamet.ee riigiteataja.ee tallinn.ee
  es: >
    boe.es ine.es ign.es congreso.es bde.es catastro.meh.es madrid.es comunidad.madrid gencat.cat barcelona.cat bcn.cat euskadi.eus xunta.gal
    juntadeandalucia.es gva.es navarra.es aragon.es jcyl.es valencia.es sevilla.org
  fi: suomi.fi valtioneuvosto.fi eduskunta.fi stat.fi finlex.fi maanmittauslaitos.fi vero.fi hel.fi espoo.fi tampere.fi vantaa.fi turku.fi
  fr: >
    service-public.fr gouvernement.fr elysee.fr assemblee-nationale.fr senat.fr conseil-etat.fr vie-publique.fr insee.fr ign.fr cerema.fr
    banque-france.fr ademe.fr paris.fr lyon.fr grandlyon.com marseille.fr toulouse.fr nice.fr nicecotedazur.org bordeaux.fr lille.fr
    strasbourg.eu nantes.fr montpellier.fr rennes.fr iledefrance.fr iledefrance-mobilites.fr maregionsud.fr ratp.fr
  gb: >
    ordnancesurvey.co.uk os.uk bankofengland.co.uk royal.uk supremecourt.uk parliament.scot senedd.wales mygov.scot nhs.scot nhs.wales
    historicengland.org.uk historicenvironment.scot fca.org.uk ofcom.org.uk ico.org.uk nao.org.uk networkrail.co.uk nomisweb.co.uk tfgm.com
  gr: statistics.gr ktimatologio.gr hellenicparliament.gr
  hr: vlada.hr dzs.hr zagreb.hr
  hu: kormany.hu ksh.hu budapest.hu
  ie: oireachtas.ie cso.ie tailte.ie revenue.ie hse.ie citizensinformation.ie irishstatutebook.ie dublincity.ie corkcity.ie pleanala.ie
  in: rbi.org.in mygov.in sansad.in up-rera.in delhimetrorail.com
  is: island.is government.is stjornarradid.is althingi.is hagstofa.is reykjavik.is
  it: governo.it istat.it camera.it senato.it gazzettaufficiale.it normattiva.it bancaditalia.it inps.it esteri.it comune.roma.it
  jp: boj.or.jp
  kr: korea.kr korea.net
  kz: egov.kz akorda.kz
  li: >
    regierung.li landtag.li gesetze.li gerichte.li statistikportal.li fuerstenhaus.li fma-li.li landespolizei.li liemobil.li vaduz.li
    schaan.li balzers.li triesen.li triesenberg.li eschen.li mauren.li ruggell.li gamprin.li schellenberg.li planken.li
  lt: lrv.lt lrs.lt registrucentras.lt vilnius.lt
  lu: guichet.lu vdl.lu geoportail.lu
  lv: likumi.lv saeima.lv riga.lv
  mc: mairie.mc palais.mc conseil-national.mc legimonaco.mc monacostatistics.mc imsee.mc
  mx: inegi.org.mx banxico.org.mx ine.mx
  nl: >
    overheid.nl rijksoverheid.nl government.nl officielebekendmakingen.nl tweedekamer.nl cbs.nl kadaster.nl pdok.nl kvk.nl rijkswaterstaat.nl
    belastingdienst.nl rivm.nl amsterdam.nl rotterdam.nl denhaag.nl utrecht.nl eindhoven.nl
  "no": regjeringen.no stortinget.no norge.no ssb.no kartverket.no geonorge.no brreg.no skatteetaten.no vegvesen.no
  om: oman.om
  pt: ine.pt parlamento.pt diariodarepublica.pt lisboa.pt cm-porto.pt
  pl: um.warszawa.pl nbp.pl
  ro: guv.ro insse.ro ancpi.ro
  ru: government.ru kremlin.ru gosuslugi.ru mos.ru cbr.ru
  se: regeringen.se government.se riksdagen.se scb.se lantmateriet.se boverket.se skatteverket.se trafikverket.se stockholm.se goteborg.se malmo.se
  sk: slovensko.sk statistics.sk bratislava.sk
  tr: ibb.istanbul
  us: >
    usps.com mta.info lacity.org sfgov.org cityofchicago.org cityofnewyork.us denvergov.org myflorida.com dallascityhall.com mbta.com wmata.com
    stlouisfed.org newyorkfed.org
