<?xml version="1.0" encoding="UTF-8"?>
<affaires><enteteFlux><idFlux>X12</idFlux><dateCreation>2026-01-14T09:00:00</dateCreation></enteteFlux></affaires>
