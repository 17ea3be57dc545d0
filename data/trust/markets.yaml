# What is reputable in one market, by its profile: its established press, its large developers and its edited references.
# Public bodies are in official.yaml, since they are official from anywhere. Listing portals are not here: they print what listers say.

ae:
  press: >
    gulfnews.com thenationalnews.com khaleejtimes.com arabianbusiness.com gulfbusiness.com gulftoday.ae emirates247.com agbi.com meed.com
    zawya.com constructionweekonline.com meconstructionnews.com albayan.ae alkhaleej.ae aletihad.ae emaratalyoum.com timeoutdubai.com
    timeoutabudhabi.com whatson.ae
  developers: >
    emaar.com aldar.com nakheel.com damacproperties.com meraas.com dubaiholding.com dp.ae sobharealty.com azizidevelopments.com binghatti.com
    danubeproperties.com ellingtonproperties.ae omniyat.com select-group.ae deyaar.ae wasl.ae majidalfuttaim.com arada.com modon.com
    bloomholding.com rakproperties.ae eaglehills.com dubaisouth.ae meydan.ae up.ae alhamra.ae
  reference: visitdubai.com visitabudhabi.ae
at:
  press: orf.at derstandard.at diepresse.com kurier.at sn.at kleinezeitung.at nachrichten.at tt.com vol.at apa.at
  developers: buwog.at ubm-development.com are.at
au:
  press: abc.net.au sbs.com.au smh.com.au theage.com.au afr.com theaustralian.com.au brisbanetimes.com.au thewest.com.au aap.com.au
  developers: lendlease.com mirvac.com stockland.com.au meriton.com.au frasersproperty.com.au
be:
  press: vrt.be rtbf.be lesoir.be standaard.be lalibre.be tijd.be lecho.be demorgen.be bruzz.be brusselstimes.com
  developers: immobelgroup.com matexi.be atenor.eu
br:
  press: g1.globo.com oglobo.globo.com valor.globo.com folha.uol.com.br estadao.com.br agenciabrasil.ebc.com.br exame.com
  developers: cyrela.com.br mrv.com.br eztec.com.br
ca:
  press: >
    cbc.ca radio-canada.ca ctvnews.ca globalnews.ca theglobeandmail.com thestar.com nationalpost.com financialpost.com lapresse.ca
    ledevoir.com montrealgazette.com vancouversun.com ottawacitizen.com calgaryherald.com edmontonjournal.com winnipegfreepress.com
    thecanadianpressnews.ca biv.com renx.ca
  developers: >
    tridel.com mattamyhomes.com minto.com concordpacific.com westbankcorp.com onni.com bosaproperties.com polyhomes.com menkes.com
    danielshomes.ca greatgulf.com cadillacfairview.com oxfordproperties.com brookfieldresidential.com devimco.com
  reference: thecanadianencyclopedia.ca
ch:
  press: srf.ch rts.ch rsi.ch swissinfo.ch nzz.ch tagesanzeiger.ch letemps.ch tdg.ch 24heures.ch bazonline.ch derbund.ch tagblatt.ch cdt.ch
  developers: sps.swiss mobimo.ch allreal.ch implenia.com halter.ch
  reference: hls-dhs-dss.ch myswitzerland.com
de:
  press: >
    tagesschau.de zdf.de deutschlandfunk.de br.de ndr.de wdr.de swr.de mdr.de rbb24.de hessenschau.de spiegel.de zeit.de faz.net
    sueddeutsche.de welt.de handelsblatt.com tagesspiegel.de taz.de morgenpost.de abendblatt.de rp-online.de ksta.de fr.de
    stuttgarter-zeitung.de weser-kurier.de iz.de immobilien-zeitung.de baunetz.de
  developers: vonovia.de instone.de bonava.de bpd.de buwog.de pandion.de ece.com howoge.de degewo.de gewobag.de saga.hamburg
eg:
  press: ahram.org.eg almasryalyoum.com egyptindependent.com dailynewsegypt.com madamasr.com shorouknews.com
  developers: talaatmoustafa.com palmhillsdevelopments.com sodic.com emaarmisr.com orascomdh.com
es:
  press: elpais.com elmundo.es abc.es lavanguardia.com elperiodico.com rtve.es expansion.com eldiario.es elconfidencial.com europapress.es
  developers: neinorhomes.com aedashomes.com metrovacesa.com viacelere.com
fi:
  press: yle.fi hs.fi kauppalehti.fi aamulehti.fi ts.fi hbl.fi rakennuslehti.fi stt.fi
  developers: yit.fi srv.fi skanska.fi sato.fi
fr:
  press: >
    lemonde.fr lefigaro.fr liberation.fr lesechos.fr latribune.fr leparisien.fr la-croix.com franceinfo.fr francetvinfo.fr radiofrance.fr
    francebleu.fr rfi.fr ouest-france.fr sudouest.fr lavoixdunord.fr leprogres.fr ledauphine.com laprovence.com nicematin.com ladepeche.fr
    dna.fr letelegramme.fr midilibre.fr lemoniteur.fr batiactu.com
  developers: >
    nexity.fr bouygues-immobilier.com vinci-immobilier.com kaufmanbroad.fr cogedim.com altarea.com icade.fr eiffage-immobilier.fr emerige.com
    pichet.fr
  reference: larousse.fr universalis.fr
gb:
  press: >
    thetimes.com thetimes.co.uk telegraph.co.uk independent.co.uk standard.co.uk news.sky.com itv.com/news channel4.com/news cityam.com
    scotsman.com heraldscotland.com walesonline.co.uk belfasttelegraph.co.uk manchestereveningnews.co.uk yorkshirepost.co.uk
    birminghammail.co.uk liverpoolecho.co.uk propertyweek.com estatesgazette.co.uk building.co.uk architectsjournal.co.uk insidehousing.co.uk
    constructionnews.co.uk
  developers: >
    barratthomes.co.uk dwh.co.uk redrow.co.uk taylorwimpey.co.uk persimmonhomes.com berkeleygroup.co.uk bellway.co.uk vistry.co.uk
    crestnicholson.com cala.co.uk ballymoregroup.com britishland.com landsec.com canarywharf.com
  reference: visitbritain.com
ie:
  press: rte.ie irishtimes.com independent.ie irishexaminer.com thejournal.ie businesspost.ie
  developers: cairnhomes.com glenveagh.ie
in:
  press: >
    thehindu.com thehindubusinessline.com indianexpress.com hindustantimes.com timesofindia.indiatimes.com economictimes.indiatimes.com
    livemint.com business-standard.com financialexpress.com ndtv.com deccanherald.com telegraphindia.com tribuneindia.com
    newindianexpress.com ptinews.com moneycontrol.com bhaskar.com jagran.com manoramaonline.com
  developers: >
    dlf.in godrejproperties.com lodhagroup.com prestigeconstructions.com oberoirealty.com sobha.com brigadegroup.com tatahousing.com
    mahindralifespaces.com puravankara.com hiranandani.com
it:
  press: ansa.it rainews.it corriere.it repubblica.it lastampa.it ilsole24ore.com ilmessaggero.it ilpost.it
  developers: coima.com
  reference: treccani.it
jp:
  press: nhk.or.jp nikkei.com asahi.com yomiuri.co.jp mainichi.jp japantimes.co.jp kyodonews.net jiji.com
  developers: mitsuifudosan.co.jp mec.co.jp sumitomo-rd.co.jp mori.co.jp nomura-re.co.jp tokyu-land.co.jp
kr:
  press: yna.co.kr kbs.co.kr chosun.com joongang.co.kr donga.com hani.co.kr mk.co.kr hankyung.com koreaherald.com koreatimes.co.kr
li:
  press: vaterland.li volksblatt.li lie-zeit.li radio.li wirtschaftregional.li landesspiegel.li srf.ch nzz.ch
  reference: historisches-lexikon.li tourismus.li liechtenstein.li
mc:
  press: monacomatin.mc nicematin.com monaco-hebdo.com monaco-tribune.com monacolife.net lagazettedemonaco.com lobservateurdemonaco.com monacoinfo.com
  developers: montecarlosbm.com groupemarzocco.com mareterra.com michelpastorgroup.com
  reference: visitmonaco.com
mx:
  press: eluniversal.com.mx reforma.com jornada.com.mx milenio.com elfinanciero.com.mx eleconomista.com.mx expansion.mx
nl:
  press: nos.nl nrc.nl volkskrant.nl trouw.nl fd.nl parool.nl ad.nl nu.nl cobouw.nl dutchnews.nl
  developers: bpd.nl am.nl heijmans.nl
nz:
  press: rnz.co.nz nzherald.co.nz stuff.co.nz 1news.co.nz odt.co.nz
  developers: fletcherliving.co.nz precinct.co.nz
pt:
  press: publico.pt expresso.pt rtp.pt dn.pt jn.pt observador.pt lusa.pt jornaldenegocios.pt
qa:
  press: gulf-times.com thepeninsulaqatar.com qatar-tribune.com qna.org.qa raya.com al-sharq.com meed.com
  developers: qataridiar.com barwa.com.qa udcqatar.com msheireb.com
sa:
  press: arabnews.com saudigazette.com.sa aawsat.com alriyadh.com okaz.com.sa aleqt.com argaam.com alarabiya.net meed.com
  developers: roshn.sa nhc.sa daralarkan.com neom.com redseaglobal.com diriyahcompany.sa qiddiya.com
sg:
  press: straitstimes.com channelnewsasia.com businesstimes.com.sg zaobao.com.sg
  developers: capitaland.com cdl.com.sg fareast.com.sg guocoland.com.sg frasersproperty.com uol.com.sg
tr:
  press: aa.com.tr hurriyet.com.tr hurriyetdailynews.com milliyet.com.tr cumhuriyet.com.tr dunya.com
  developers: emlakkonut.com.tr
us:
  press: >
    latimes.com chicagotribune.com bostonglobe.com sfchronicle.com seattletimes.com houstonchronicle.com dallasnews.com miamiherald.com
    inquirer.com ajc.com denverpost.com startribune.com oregonlive.com usatoday.com pbs.org cbsnews.com nbcnews.com cnbc.com axios.com
    propublica.org texastribune.org bizjournals.com therealdeal.com crainsnewyork.com chicagobusiness.com commercialobserver.com bisnow.com
  developers: >
    related.com hines.com tishmanspeyer.com extell.com bxp.com vno.com brookfieldproperties.com greystar.com avaloncommunities.com lennar.com
    drhorton.com pulte.com tollbrothers.com kbhome.com irvinecompany.com howardhughes.com
za:
  press: news24.com businesslive.co.za dailymaverick.co.za mg.co.za timeslive.co.za moneyweb.co.za
  developers: balwin.co.za growthpoint.co.za
